//! Reads one board after another, holding only a small part of the input.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::clean;
use super::line::Line;
use super::lines_in_code;
use super::section::{MAX_BYTES, Origin, Section};
use crate::puzzle::{Board, BoardError};

const READ_SIZE: usize = 128 * 1024;

/// Yields every board in a stream. Each starts at its size header, and a bad one spoils no other.
///
/// Input with no board at all yields one [`EmptyBoard`](crate::FaultCode::EmptyBoard) fault.
///
/// ```
/// use marble_escape::BoardReader;
///
/// let text = "3 5\n#####\n#ROB#\n#####\n3 5\n#####\n#RO.#\n#####\n";
/// let boards = BoardReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert!(boards[0].is_ok());
/// assert_eq!(boards[1].as_ref().unwrap_err().to_string(), "line 6: the board has no blue marble (B)");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct BoardReader<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The part of `buffer` that is read but not yet used.
    start: usize,
    end: usize,
    input_ended: bool,
    lines_read: usize,
    board_line: usize,
    /// What is left of a line of code that holds several boards.
    unquoted: VecDeque<(Origin, String)>,
}

impl<R: Read> BoardReader<R> {
    /// The reader does its own buffering.
    pub fn new(input: R) -> Self {
        let input = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        Self {
            input,
            buffer: vec![0; READ_SIZE],
            start: 0,
            end: 0,
            input_ended: false,
            lines_read: 0,
            board_line: 0,
            unquoted: VecDeque::new(),
        }
    }

    /// The line, from 1, on which the text of the latest board starts.
    pub fn line(&self) -> usize {
        self.board_line
    }

    /// Takes a clean board, if a header or the end follows it and so proves that it has no more rows.
    #[inline]
    fn next_clean(&mut self) -> Option<Board> {
        if !self.unquoted.is_empty() {
            return None;
        }
        let text = &self.buffer[self.start..self.end];
        let (board, used) = clean::from_text(text)?;
        let blank_line = usize::from(text.get(used) == Some(&b'\n'));
        let rest = &text[used + blank_line..];
        if !(rest.is_empty() && self.input_ended) {
            clean::header(rest)?;
        }
        self.start += used + blank_line;
        self.board_line = self.lines_read + 1;
        self.lines_read += 1 + board.rows() + blank_line;
        Some(board)
    }

    /// The first and the last board miss the shortcut only because of what is not read yet.
    fn next_at_edge(&mut self) -> io::Result<Option<Result<Board, BoardError>>> {
        let is_whole =
            |text: &[u8]| clean::from_text(text).is_some_and(|(_, used)| used == text.len());
        while !self.input_ended
            && (self.start == self.end || is_whole(&self.buffer[self.start..self.end]))
        {
            self.read_more()?;
        }
        match self.next_clean() {
            Some(board) => Ok(Some(Ok(board))),
            None => self.next_general(),
        }
    }

    fn next_general(&mut self) -> io::Result<Option<Result<Board, BoardError>>> {
        let is_first = self.board_line == 0;
        self.board_line = self
            .unquoted
            .front()
            .map_or(self.lines_read + 1, |(origin, _)| origin.line);
        let mut section = Section::default();
        while self.take_unquoted(&mut section)
            && let Some((length, ending)) = self.peek_line()?
        {
            if length > MAX_BYTES {
                section.overflow();
            } else {
                let text = String::from_utf8_lossy(&self.buffer[self.start..self.start + length]);
                let number = self.lines_read + 1;
                if let Some((origin, lines)) = lines_in_code(number, &text) {
                    self.unquoted
                        .extend(lines.into_iter().map(|line| (origin, line)));
                } else {
                    let line = Line::of_text(&text);
                    if section.ends_before(&line) {
                        break;
                    }
                    section.push(Origin::plain(number), line);
                }
            }
            self.start += length + ending;
            self.lines_read += usize::from(ending > 0);
        }
        Ok((is_first || section.has_board()).then(|| section.finish()))
    }

    /// Tells whether the section goes on after them.
    fn take_unquoted(&mut self, section: &mut Section) -> bool {
        while let Some((origin, text)) = self.unquoted.front() {
            let line = Line::of_list(text);
            if section.ends_before(&line) {
                return false;
            }
            section.push(*origin, line);
            self.unquoted.pop_front();
        }
        true
    }

    /// The lengths of the next line and of its ending. An endless line comes in pieces over `MAX_BYTES`.
    fn peek_line(&mut self) -> io::Result<Option<(usize, usize)>> {
        loop {
            let text = &self.buffer[self.start..self.end];
            match memchr::memchr2(b'\n', b'\r', text) {
                Some(at) if text[at..].starts_with(b"\r\n") => return Ok(Some((at, 2))),
                Some(at) if &text[at..] != b"\r" || self.input_ended => return Ok(Some((at, 1))),
                None if self.input_ended || text.len() > MAX_BYTES => {
                    return Ok((!text.is_empty()).then_some((text.len(), 0)));
                }
                _ => self.read_more()?,
            }
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        // Keep plenty of room: the decoder garbles UTF-16 when it reads into a space of a few bytes.
        if self.end > self.buffer.len() / 2 {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.input_ended = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.end = 0;
                self.input_ended = true;
                return Err(error);
            }
        }
        Ok(())
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<Result<Board, BoardError>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.next_clean() {
            Some(board) => Some(Ok(Ok(board))),
            None => self.next_at_edge().transpose(),
        }
    }
}
