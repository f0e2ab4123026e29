//! Reads the compiler's warnings and the sanitizers' reports.

use crate::grader::explain::{MemoryFault, Warning};

/// As a tool prints it: `./main.cpp:28`, perhaps with a column.
#[derive(Debug, PartialEq, Eq)]
pub struct Location {
    /// It ends with the path. Both a path and a function's name before it may hold spaces.
    pub text: String,
    pub line: u32,
}

impl Location {
    fn parse(text: &str) -> Option<Self> {
        let last_number = |text| {
            let (rest, number) = str::rsplit_once(text, ':')?;
            Some((rest, number.parse().ok()?))
        };
        let (rest, last) = last_number(text)?;
        let (text, line) = last_number(rest).unwrap_or((rest, last));
        Some(Self {
            text: text.to_owned(),
            line,
        })
    }

    pub fn is_in(&self, path: &str) -> bool {
        let before = self.text.strip_suffix(path);
        before.is_some_and(|before| before.is_empty() || before.ends_with([' ', '/']))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Sure,
    /// The compiler says "may".
    Possible,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SanitizerReport {
    /// With its place and those of its callers, the innermost first.
    Fault(MemoryFault, Vec<Location>),
    MissingReturn,
}

pub fn warnings(text: &str) -> impl Iterator<Item = (Warning, Certainty, Location)> {
    text.lines().filter_map(|line| {
        let (location, message) = line.split_once(": warning: ")?;
        let is_missing_return = ["no return statement", "reaches end", "not return a value"]
            .iter()
            .any(|sign| message.contains(sign));
        let warning = if is_missing_return {
            Warning::MissingReturn
        } else if message.ends_with("uninitialized]") {
            let variable = message.split(['‘', '’', '\'']).nth(1)?;
            Warning::Uninitialised(variable.to_owned())
        } else {
            return None;
        };
        let certainty = match message.contains(" may be ") {
            true => Certainty::Possible,
            false => Certainty::Sure,
        };
        Some((warning, certainty, Location::parse(location)?))
    })
}

/// `None` for a crash that is no fault of memory, such as an exception that nothing catches.
pub fn report(stderr: &str) -> Option<SanitizerReport> {
    let undefined = stderr
        .lines()
        .find_map(|line| line.split_once(": runtime error: "));
    if let Some((location, message)) = undefined {
        if message.contains("end of a value-returning function") {
            return Some(SanitizerReport::MissingReturn);
        }
        let trace = Location::parse(location)
            .into_iter()
            .chain(stack_trace(stderr));
        return Some(SanitizerReport::Fault(
            undefined_behaviour(message),
            trace.collect(),
        ));
    }

    let (before, error) = stderr.split_once("ERROR: AddressSanitizer: ")?;
    let is_out_of_range = before.contains("std::out_of_range") || before.contains("/include/c++/");
    let fault = match error.split_whitespace().next()? {
        "ABRT" if is_out_of_range => MemoryFault::OutOfBounds,
        kind if kind.contains("-buffer-") => MemoryFault::OutOfBounds,
        kind if kind == "SEGV" || kind.contains("-use-after-") => MemoryFault::BadPointer,
        "FPE" => MemoryFault::Arithmetic,
        _ => return None,
    };
    Some(SanitizerReport::Fault(fault, stack_trace(error).collect()))
}

fn undefined_behaviour(message: &str) -> MemoryFault {
    let has_any = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    if let Some(fault) = bad_index(message) {
        fault
    } else if has_any(&["out of bounds", "insufficient space"]) {
        MemoryFault::OutOfBounds
    } else if has_any(&["null pointer", "misaligned"]) {
        MemoryFault::BadPointer
    } else if has_any(&["integer overflow", "division by zero", "shift"]) {
        MemoryFault::Arithmetic
    } else {
        MemoryFault::Other
    }
}

/// Such as `index 8 out of bounds for type 'bool [8][8]'`.
fn bad_index(message: &str) -> Option<MemoryFault> {
    let (index, rest) = message.strip_prefix("index ")?.split_once(' ')?;
    Some(MemoryFault::Index {
        index: index.parse().ok()?,
        length: rest.split(['[', ']']).nth(1)?.parse().ok()?,
    })
}

/// The first trace, whose lines are such as `#5 0x55fd in main main.cpp:9`.
fn stack_trace(text: &str) -> impl Iterator<Item = Location> {
    let is_frame = |line: &&str| line.starts_with("    #");
    let frames = text.lines().skip_while(move |line| !is_frame(line));
    frames.take_while(is_frame).filter_map(Location::parse)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(path: &str, line: u32) -> Location {
        Location {
            text: path.to_owned(),
            line,
        }
    }

    #[test]
    fn reports_give_the_fault_and_where_it_was() {
        let index = "./a b.cpp:28:29: runtime error: index -1 out of bounds for type 'bool [8][9]'";
        let fault = MemoryFault::Index {
            index: -1,
            length: 8,
        };
        assert_eq!(
            report(index),
            Some(SanitizerReport::Fault(fault, vec![at("./a b.cpp", 28)]))
        );

        let assertion = "/usr/include/c++/12/bits/stl_vector.h:1123: Assertion failed.
==3==ERROR: AddressSanitizer: ABRT on unknown address
    #0 0x7f in abort (/lib/libc.so.6+0xd09ed)
    #1 0x55 in std::roll(int, int) my v.cpp:9

    #0 0x55 in main /tmp/allocated.cpp:3";
        let trace = vec![at("    #1 0x55 in std::roll(int, int) my v.cpp", 9)];
        assert!(trace[0].is_in("my v.cpp") && !trace[0].is_in("y v.cpp"));
        assert_eq!(
            report(assertion),
            Some(SanitizerReport::Fault(MemoryFault::OutOfBounds, trace))
        );
        assert_eq!(
            report("==3==ERROR: AddressSanitizer: ABRT on unknown address"),
            None
        );
    }

    #[test]
    fn only_two_kinds_of_warning_are_read() {
        let text = "./v.cpp:4:30: warning: ‘k’ may be used uninitialized [-Wmaybe-uninitialized]
./v.cpp:4:30: note: ‘k’ was declared here
./v.cpp:7:1: warning: ignoring return value of ‘int scanf()’ [-Wunused-result]
./v.cpp:15:1: warning: no return statement in function returning non-void [-Wreturn-type]";
        let read: Vec<_> = warnings(text).collect();
        assert_eq!(
            read,
            [
                (
                    Warning::Uninitialised("k".into()),
                    Certainty::Possible,
                    at("./v.cpp", 4)
                ),
                (Warning::MissingReturn, Certainty::Sure, at("./v.cpp", 15)),
            ]
        );
    }
}
