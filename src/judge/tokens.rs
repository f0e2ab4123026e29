//! Splits a submission's output as a judge does, in bounded memory however much there is.

#[cfg(any(test, feature = "server"))]
use std::io::{self, BufRead, Read};

use smallvec::SmallVec;

use crate::text::printable;

/// No board's shortest sequence comes near this length, so a longer token is wrong whatever it holds.
const MAX_KEPT_BYTES: usize = 1 << 20;
const SHOWN_CHARS: usize = 40;
/// An answer has at most two tokens, so a third settles the verdict.
const MAX_TOKENS: usize = 3;
const BOM: &[u8] = "\u{FEFF}".as_bytes();

pub struct Token {
    kept: SmallVec<[u8; 16]>,
    pub length: u64,
    all_digits: bool,
    pub all_moves: bool,
}

impl Token {
    fn new() -> Self {
        Self {
            kept: SmallVec::new(),
            length: 0,
            all_digits: true,
            all_moves: true,
        }
    }

    fn extend(&mut self, bytes: &[u8]) {
        let room = MAX_KEPT_BYTES - self.kept.len();
        self.kept.extend_from_slice(&bytes[..bytes.len().min(room)]);
        self.length += bytes.len() as u64;

        let is_move = |byte: &u8| matches!(byte, b'U' | b'D' | b'L' | b'R');
        self.all_digits = self.all_digits && bytes.iter().all(u8::is_ascii_digit);
        self.all_moves = self.all_moves && bytes.iter().all(is_move);
    }

    pub fn kept(&self) -> &[u8] {
        &self.kept
    }

    /// The value of `-1|0|[1-9][0-9]*`, saturating.
    pub fn number(&self) -> Option<isize> {
        let append = |value: isize, digit: &u8| {
            value
                .saturating_mul(10)
                .saturating_add((digit - b'0').into())
        };
        match self.kept() {
            b"-1" => Some(-1),
            [b'0', _, ..] => None,
            digits => self
                .all_digits
                .then(|| digits.iter().take(SHOWN_CHARS).fold(0, append)),
        }
    }

    pub fn shown(&self) -> String {
        let enough = &self.kept[..self.kept.len().min(4 * SHOWN_CHARS + 4)];
        printable(&String::from_utf8_lossy(enough), SHOWN_CHARS)
    }
}

/// The first tokens of an output.
#[derive(Default)]
pub struct Tokens {
    tokens: SmallVec<[Token; MAX_TOKENS]>,
    last_is_open: bool,
}

impl Tokens {
    pub fn of(output: &[u8]) -> Self {
        let mut tokens = Self::default();
        tokens.feed(output.strip_prefix(BOM).unwrap_or(output));
        tokens
    }

    /// Stops reading as soon as nothing further could change the verdict.
    #[cfg(any(test, feature = "server"))]
    pub fn read(mut output: impl BufRead) -> io::Result<Self> {
        let mut opening = Vec::new();
        output
            .by_ref()
            .take(BOM.len() as u64)
            .read_to_end(&mut opening)?;
        let mut tokens = Self::of(&opening);
        while !tokens.is_settled() {
            let bytes = output.fill_buf()?;
            let length = bytes.len();
            if length == 0 {
                break;
            }
            tokens.feed(bytes);
            output.consume(length);
        }
        Ok(tokens)
    }

    pub fn get(&self, index: usize) -> Option<&Token> {
        self.tokens.get(index)
    }

    pub fn first_number(&self) -> Option<isize> {
        self.get(0)?.number()
    }

    fn feed(&mut self, bytes: &[u8]) {
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r');
        for (index, piece) in bytes.split(is_space).enumerate() {
            // Only the first piece can continue a token that an earlier call began.
            if index > 0 {
                self.last_is_open = false;
            }
            if piece.is_empty() {
                continue;
            }
            if self.is_settled() {
                return;
            }
            if !self.last_is_open {
                self.tokens.push(Token::new());
                self.last_is_open = true;
            }
            if let Some(token) = self.tokens.last_mut() {
                token.extend(piece);
            }
        }
    }

    fn is_settled(&self) -> bool {
        let is_junk = match &self.tokens[..] {
            [] => false,
            [count] => count.kept() != b"-" && count.number().is_none(),
            [_, moves] => !moves.all_moves,
            _ => true,
        };
        let is_long = |last: &Token| last.kept.len() > 4 * SHOWN_CHARS;
        let has_enough_to_show = !self.last_is_open || self.tokens.last().is_some_and(is_long);
        is_junk && has_enough_to_show
    }
}
