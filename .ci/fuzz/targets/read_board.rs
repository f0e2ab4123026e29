//! The board reader never panics, and a board that it accepts reads the same once printed.

#![no_main]

use marble_escape::{Board, BoardReader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let rows: Vec<_> = text.lines().collect();
    let single = [Board::from_bytes(bytes), Board::from_rows(&rows)];
    let streamed = BoardReader::new(bytes).map(|read| read.expect("memory can always be read"));

    for read in single.into_iter().chain(streamed) {
        match read {
            Ok(board) => {
                assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
                assert_eq!(Board::from_rows(&board.draw(board.start())), Ok(board));
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
