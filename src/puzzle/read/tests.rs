use std::io::Read;

use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::puzzle::testing::{self, boards, seeded};
use crate::puzzle::{Fault, FaultCode, Position, Walls};

const SAMPLE: &str = "5 7\n#######\n#B..#.#\n#.#...#\n#R..#O#\n#######\n";

fn read_generally(text: &str) -> Result<Board, BoardError> {
    only_board(lines(text), |line| Line::of_text(line))
}

fn stream(bytes: impl Read) -> Vec<Result<Board, BoardError>> {
    BoardReader::new(bytes).map(Result::unwrap).collect()
}

fn faults(result: Result<Board, BoardError>) -> Vec<Fault> {
    match result {
        Err(BoardError::Invalid { faults, .. }) => faults,
        other => panic!("expected faults, got {other:?}"),
    }
}

fn read_json(board: &Value) -> Result<Board, BoardError> {
    let row = |row: &Value| match row {
        Value::Array(cells) => cells.iter().filter_map(Value::as_str).collect(),
        row => row.as_str().unwrap().to_owned(),
    };
    match board {
        Value::Array(rows) => Board::from_rows(&rows.iter().map(row).collect::<Vec<String>>()),
        text => text.as_str().unwrap().parse(),
    }
}

#[test]
fn reads_every_listed_form_and_refuses_the_near_misses() {
    for case in testing::cases(include_str!("../../../tests/cases/forms.jsonl")) {
        let result = read_json(&case["board"]);
        match case["fault"].as_str() {
            Some(code) => assert!(
                faults(result)
                    .iter()
                    .any(|fault| fault.code.as_str() == code),
                "{case}"
            ),
            None => assert_eq!(result, Ok(read_json(&case["same_as"]).unwrap()), "{case}"),
        }
    }
}

#[test]
fn reads_further_forms() {
    let rows = &SAMPLE[4..];
    let spaced: String = SAMPLE[4..].chars().flat_map(|c| [c, ' ']).collect();
    let commented = |text: &str| {
        text.lines()
            .map(|line| format!("# {line}\n"))
            .collect::<String>()
    };
    for text in [
        format!("### Board\n{rows}### 입력"),
        format!("### Board #1\n{rows}"),
        format!("### Input ###\n{rows}"),
        format!("/*\n * {}/", SAMPLE.replace('\n', "\n *")),
        commented(&format!("{SAMPLE}\n0\nR")),
        commented(&SAMPLE.replace('\n', "\n\n")),
        commented(&format!("5 7\n{spaced}")),
        commented(&rows.replace('\n', " ")),
        format!("# 5 7\n{spaced}"),
        format!("5 7\n{}", rows.replace('\n', "")),
        format!("5 7 {}", spaced.replace('\n', "")),
        format!("{SAMPLE}\u{1A}"),
    ] {
        assert_eq!(text.parse::<Board>(), SAMPLE.parse(), "{text}");
    }
}

/// The sample's rows, each put into `row` in place of `@`, and all of those into `whole`.
fn in_code(whole: &str, row: &str, sample: &str) -> String {
    let rows: String = sample
        .lines()
        .skip(1)
        .map(|cells| row.replace('@', cells))
        .collect();
    whole.replace('@', &rows)
}

const CODE_FORMS: [(&str, &str); 18] = [
    ("@", "\"@\",\n"),
    ("board = [\n@]", "    '@',  # it's a row\n"),
    ("solve(5, 7, [@], \"4\")", "\"@\", "),
    ("char map[5][8] = {\n@};", "\t\"@\", // blue's \"here\"\n"),
    ("let rows = vec![@];", "\"@\".to_string(), "),
    ("@", "map.add(\"@\".toCharArray());\n"),
    ("String in = \"5 7\\n\"\n@;", "    + \"@\\n\"\n"),
    ("const input = \"5 7\\r\\n@\";", "@\\r\\n"),
    ("data = \"\"\"5 7@\"\"\"", "\n@"),
    ("const s = `@`;", "@\n"),
    ("auto s = R\"(5 7@)\";", "\n@"),
    ("let s = r#\"5 7@\"#;", "\n@"),
    ("char *s = \"5 7\\n\\\n@\";", "@\\n\\\n"),
    ("5 7\\n@", "@\\n"),
    ("[@]", "@, "),
    ("board:\n@", "  - \"@\"\n"),
    ("5 7 // size\n@", "@   <- 여기\n"),
    ("@", "@  a remark\n"),
];

#[test]
fn reads_boards_out_of_code() {
    let cells = |row: &str, quote: &str| {
        let cells: Vec<_> = row
            .chars()
            .map(|cell| format!("{quote}{cell}{quote}"))
            .collect();
        format!("{{{}}}", cells.join(", "))
    };
    let mut texts = Vec::from(CODE_FORMS.map(|(whole, row)| in_code(whole, row, SAMPLE)));
    for (quote, between) in [("'", ",\n"), ("\"", ", "), ("", "\n")] {
        let rows: Vec<_> = SAMPLE
            .lines()
            .skip(1)
            .map(|row| cells(row, quote))
            .collect();
        texts.push(format!("grid = {{\n{}\n}}", rows.join(between)));
    }
    for text in texts {
        assert_eq!(text.parse::<Board>(), SAMPLE.parse(), "{text}");
        assert_eq!(stream(text.as_bytes()), [SAMPLE.parse()], "{text}");
    }
}

#[test]
fn a_damaged_row_in_code_gets_its_own_fault_alone() {
    for (damaged, code) in [
        ("#.#..#", FaultCode::RaggedRows),
        ("#.#.x.#", FaultCode::UnknownCell),
    ] {
        for (whole, row) in CODE_FORMS {
            let text = in_code(whole, row, &SAMPLE.replace("#.#...#", damaged));
            let found: Vec<_> = faults(text.parse())
                .iter()
                .map(|fault| (fault.code, fault.row))
                .collect();
            assert_eq!(found, [(code, Some(2))], "{text}");
        }
    }
}

#[test]
fn prose_that_quotes_a_row_changes_no_board() {
    let prose = "Here a wall looks like \"#####\", as ever.";
    for text in [
        format!("{prose}\n{SAMPLE}"),
        format!("{prose}\n{}{prose}", &SAMPLE[4..]),
    ] {
        assert_eq!(text.parse::<Board>(), SAMPLE.parse(), "{text}");
    }
}

#[test]
fn several_boards_need_headers_and_one_line_may_hold_them() {
    let rows = &SAMPLE[4..];
    for between in ["", "\n", "\nanswer: 4\n\n"] {
        let found = faults([rows; 3].join(between).parse());
        assert!(
            matches!(&found[..], [only] if only.code == FaultCode::MultipleBoards && only.message.contains("header"))
        );
    }
    let list = format!("tests = {:?}\n{SAMPLE}", [SAMPLE; 2]);
    assert_eq!(stream(list.as_bytes()), vec![SAMPLE.parse(); 3]);
}

#[test]
fn reads_other_encodings() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{SAMPLE}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    let korean_title = [b"\xBF\xB9\xC1\xA6 1\r\n", SAMPLE.as_bytes()].concat();
    for bytes in [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        korean_title,
    ] {
        assert_eq!(Board::from_bytes(&bytes), SAMPLE.parse());
        assert_eq!(stream(&bytes[..]), [SAMPLE.parse()]);
    }
}

#[test]
fn a_spaced_double_wall_is_kept_and_an_uneven_one_is_ambiguous() {
    assert_eq!(
        "# # # # # #\n# # R O B #\n# # # # # #"
            .parse::<Board>()
            .unwrap()
            .cols(),
        6
    );
    assert_eq!(
        faults("# #####\n# #R O B#\n# #####".parse())[0].code,
        FaultCode::AmbiguousBoard
    );
}

#[test]
fn reports_all_faults_with_their_places() {
    let found = faults("title\n4 5\n##.##\n#RxR#\n\n#B#\n#####".parse());
    let found: Vec<_> = found
        .iter()
        .map(|fault| (fault.code.as_str(), fault.row, fault.col, fault.line))
        .collect();
    let expected = [
        ("ragged_rows", Some(2), None, Some(6)),
        ("open_border", Some(0), Some(2), Some(3)),
        ("unknown_cell", Some(1), Some(2), Some(4)),
        ("duplicate_red", Some(1), Some(3), Some(4)),
        ("missing_hole", None, None, Some(3)),
    ];
    assert_eq!(found, expected);
    assert_eq!(faults(Board::from_rows(&[".........."; 10])).len(), 20);
}

#[test]
fn a_line_between_rows_is_never_skipped() {
    assert_eq!(
        faults("#####\n#ROB#\nhello\n#####".parse())[0].code,
        FaultCode::UnknownCell
    );
    let buried = format!("#####\n#ROB#\n{}#####", "x\n".repeat(1000));
    assert_eq!(buried.parse::<Board>(), Err(BoardError::TooLarge));
}

#[test]
fn oversized_input_is_refused_and_the_next_board_still_read() {
    for large in ["#".repeat(257), "###\n".repeat(257), "#".repeat(5_000_000)] {
        assert_eq!(large.parse::<Board>(), Err(BoardError::TooLarge));
        assert_eq!(
            stream(format!("{large}\n{SAMPLE}").as_bytes()),
            [Err(BoardError::TooLarge), SAMPLE.parse()]
        );
    }
}

#[test]
fn a_stream_counts_lines_wherever_its_reads_end() {
    let text = format!(
        "{SAMPLE}\n{SAMPLE}{}{}{SAMPLE}",
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('O', "?")
    );
    for cut in 0..text.len() {
        let (front, back) = text.as_bytes().split_at(cut);
        let mut boards = stream(front.chain(back));
        assert_eq!(faults(boards.remove(3))[0].line, Some(24));
        assert_eq!(boards, vec![SAMPLE.parse(); 4]);
    }
}

/// The grid that a literal reader sees in `text`, which starts with `skip` lines of header.
fn as_typed(text: &str, skip: usize) -> Vec<String> {
    let cells = |line: &str| line.chars().filter_map(line::cell).collect::<String>();
    text.trim_start()
        .split(['\n', '\r'])
        .skip(skip)
        .map(cells)
        .filter(|row| row.matches('#').count() > 1)
        .collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_bytes_give_a_result(bytes in prop_oneof![
        any::<Vec<u8>>(),
        "[#####.ROB035 \n\r/*>é\u{A0}]{0,80}".prop_map(String::into_bytes),
        r#"(###|#R|B#|O|3 5| |\n|\\n|"|'|`|,|\[|\]|\(|//|←|é|R"\(){0,30}"#.prop_map(String::into_bytes),
        any::<Vec<u8>>().prop_map(|bytes| [&[0xFF, 0xFE], &bytes[..]].concat()),
    ]) {
        let streamed = stream(&bytes[..]);
        prop_assert!(!streamed.is_empty());
        if let [only] = &streamed[..] {
            prop_assert_eq!(only, &Board::from_bytes(&bytes));
        }
    }

    #[test]
    fn a_drawn_board_reads_back(board in boards(40)) {
        let text = board.to_string();
        prop_assert_eq!(clean::from_text(text.as_bytes()), Some((board.clone(), text.len())));
        prop_assert_eq!(clean::from_rows(&board.draw(board.start()), |row| row.as_bytes()), Some(board.clone()));
        prop_assert_eq!(read_generally(&text), Ok(board));
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_typo_gives_an_error_or_the_board_as_typed(
        board in prop_oneof![9 => boards(6), 1 => boards(20)],
        with_header: bool,
        place: prop::sample::Index,
        removed in 0..2_usize,
        typo in "[#.ROBrbo0X1 \t\n\r/*>é\"',]?",
    ) {
        let mut text = if with_header { board.to_string() } else { board.draw(board.start()).join("\n") };
        let at = place.index(text.len());
        text.replace_range(at..at + removed, &typo);
        let result = text.parse::<Board>();
        prop_assert_eq!(&result, &read_generally(&text));
        if let Ok(read) = result {
            prop_assert!(read == board || read.draw(read.start()) == as_typed(&text, usize::from(with_header)), "{text}");
        }
    }
}

/// Rows that fill a strip, end just in the next, and overflow a byte's count.
#[test]
fn the_shortcut_sees_a_stray_cell_wherever_it_is() {
    for (rows, cols) in [(5, 16), (5, 17), (4, 33), (256, 3)] {
        let walls = Walls::from_fn(rows, cols, |at| {
            [0, rows - 1].contains(&at.row) || [0, cols - 1].contains(&at.col)
        });
        let places = [(1, 1), (2, cols - 2), (rows - 2, 1)];
        let board = Board::new(walls, places.map(|(row, col)| Position { row, col }));
        let text = board.to_string();
        let read = |text: &str| super::clean::from_text(text.as_bytes()).map(|(board, _)| board);
        assert_eq!(read(&text), Some(board));

        for (at, _) in text.match_indices(['#', '.']) {
            for stray in ["R", "B", "O", "x"] {
                let mut damaged = text.clone();
                damaged.replace_range(at..=at, stray);
                assert_eq!(read(&damaged), None, "{damaged}");
            }
        }
    }
}

#[test]
fn curly_quotes_read_as_straight_ones() {
    let clean: Board = "##### #ROB# #####".parse().unwrap();
    for text in [
        "“#####”,\n“#ROB#”,\n“#####”",
        "board = [‘#####’, ‘#ROB#’, ‘#####’]",
        "Here’s mine:\n„#####“\n„#ROB#“\n„#####“",
        "“3 5″\n“#####”\n“#ROB#”\n“#####”",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text}");
    }
}
