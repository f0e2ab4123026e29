//! Hints: all that we can tell a learner about a failure, other than the name of a known mistake.

mod wording;

use crate::grader::program::Place;
use crate::grader::run::CaseResult;
use crate::judge::Problem;
use crate::puzzle::Direction;

#[derive(Clone, Debug, PartialEq, Eq, strum::EnumDiscriminants)]
#[strum_discriminants(
    name(HintId),
    derive(serde::Deserialize, serde::Serialize, strum::IntoStaticStr)
)]
#[strum_discriminants(serde(rename_all = "snake_case"), strum(serialize_all = "snake_case"))]
pub enum Hint {
    ReadsLocalFile,
    /// It answers this other problem.
    WrongProblem(Problem),
    /// It is right for the problem's own move limit, which this variant has changed.
    OriginalLimit {
        original: Option<u64>,
        limit: u64,
    },
    DebugOutput,
    /// It prints boards or lists, and no answer.
    DebugOutputAlone,
    /// It prints this for every board, which may be nothing.
    ConstantOutput(String),
    OverTheLimit {
        count: isize,
        limit: u64,
    },
    VoidMain,
    /// C# that Mono's compiler rejects may only be too new for it.
    OldCompiler,
    /// It does not compile, and looks like the language of this name.
    WrongLanguage(&'static str),
    /// It does not compile, because of this header or function.
    VisualStudio(&'static str, Place),
    InvisibleCharacter(char, Place),
    DigitZero(Place),
    EndlessLoop,
    Unstable,
    /// Each count is too high by this much.
    CountOffset(isize),
    /// Where there is no solution it prints this, which may be nothing.
    NoSolutionOutput(String),
    NoSolutionCrash,
    /// What it means by each letter, in the order of [`Direction::ALL`].
    LettersSwapped([Direction; 4]),
    SequenceReversed,
    OneDirection(&'static [Direction]),
    MemoryError(MemoryFault, Option<Place>),
    CompilerWarning(Warning, Place),
    /// Every board on which it fails has this feature.
    FailuresShare(BoardFeature),
    /// A hint that is true only of the failures that the earlier hints leave.
    OfTheRest(Box<Hint>),
}

/// Undefined behaviour in C or C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryFault {
    Index {
        index: i64,
        length: u64,
    },
    /// Outside an array or a container, where the checks do not tell the index.
    OutOfBounds,
    BadPointer,
    Arithmetic,
    /// The program is right once its variables start at zero.
    Uninitialised,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    MissingReturn,
    /// With the variable's name.
    Uninitialised(String),
}

impl Hint {
    pub fn id(&self) -> HintId {
        match self {
            Self::NoSolutionCrash => HintId::NoSolutionOutput,
            Self::DebugOutputAlone => HintId::DebugOutput,
            Self::OfTheRest(hint) => hint.id(),
            _ => self.into(),
        }
    }

    pub fn directions(&self) -> Option<&'static [Direction]> {
        match self {
            Self::OneDirection(directions) => Some(directions),
            Self::OfTheRest(hint) => hint.directions(),
            _ => None,
        }
    }

    /// Whether this is explanation enough for a failure, so that no later hint need speak of it.
    pub(super) fn accounts_for(&self, failure: &CaseResult) -> bool {
        match *self {
            Self::NoSolutionOutput(_) | Self::NoSolutionCrash => failure.min_moves.is_none(),
            Self::OverTheLimit { limit, .. } => failure.number > Some(limit as isize),
            // It misses a win past a lower limit, or claims one past this.
            Self::OriginalLimit { original, limit } => match failure.min_moves {
                Some(moves) => {
                    original.is_some_and(|original| moves as u64 > original)
                        && matches!(failure.number, Some(-1 | 0))
                }
                None => {
                    original.is_none_or(|original| original > limit) && failure.number > Some(0)
                }
            },
            _ => true,
        }
    }

    /// Whether it can be true of a few failures, while the rest have another cause.
    pub(super) fn may_be_a_side_issue(&self) -> bool {
        let ids = [
            HintId::DebugOutput,
            HintId::NoSolutionOutput,
            HintId::OriginalLimit,
            HintId::OverTheLimit,
        ];
        ids.contains(&self.id())
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::DigitZero(place)
            | Self::CompilerWarning(_, place)
            | Self::VisualStudio(_, place)
            | Self::InvisibleCharacter(_, place) => Some(place),
            Self::MemoryError(_, place) => place.as_ref(),
            _ => None,
        }
    }

    /// Whether the numbers that the program prints still tell of its search.
    pub(super) fn leaves_numbers_meaningful(&self) -> bool {
        matches!(
            self,
            Self::WrongProblem(_)
                | Self::DebugOutput
                | Self::LettersSwapped(_)
                | Self::SequenceReversed
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardFeature {
    /// A side is over Baekjoon's limit.
    Large,
    TenRows,
    TenColumns,
    Wide,
    Tall,
    /// Every shortest solution has such a tilt or, where there is none, the search comes across one.
    MarblesMeet,
    LongRoll,
    BothCanFall,
}
