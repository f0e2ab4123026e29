//! Reads a worksheet: a CSV file that Canvas or Moodle has exported, and that a teacher may
//! have saved again from a spreadsheet.

use csv::{ReaderBuilder, StringRecord};
use unicode_normalization::UnicodeNormalization;

use super::error::WorksheetError;
use crate::text::{Region, decode};

pub struct Worksheet {
    /// The headings first. Every row is as long as that one.
    pub rows: Vec<Vec<String>>,
    pub has_bom: bool,
}

impl Worksheet {
    /// In any encoding, and with any of the usual separators.
    pub fn read(bytes: &[u8]) -> Result<Self, WorksheetError> {
        let text = decode(bytes, Region::Unknown);
        let readings = [b'|', b'\t', b';', b','].map(|separator| table_in(&text, separator));
        let table = readings
            .into_iter()
            .max_by_key(|table| regularity(table))
            .unwrap_or_default();
        let width = table.first().ok_or(WorksheetError::Empty)?.len();

        let mut rows = Vec::new();
        for record in table {
            if record.iter().skip(width).any(is_filled) {
                let line = record.position().map_or(0, csv::Position::line);
                return Err(WorksheetError::RowTooLong(line));
            }
            let mut cells: Vec<_> = record.iter().map(str::to_owned).collect();
            cells.resize(width, String::new());
            rows.push(cells);
        }
        Ok(Self {
            rows,
            has_bom: bytes.starts_with("\u{FEFF}".as_bytes()),
        })
    }

    pub fn headings(&self) -> &[String] {
        &self.rows[0]
    }

    /// `is_wanted` is given each heading as [`folded`] gives it.
    pub fn column(&self, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.headings()
            .iter()
            .position(|heading| is_wanted(&folded(heading)))
    }

    /// The indices of the rows, below the headings, that pass the test.
    pub fn find_rows(&self, is_wanted: impl Fn(&[String]) -> bool) -> Vec<usize> {
        (1..self.rows.len())
            .filter(|&row| is_wanted(&self.rows[row]))
            .collect()
    }
}

/// The rows from the headings on. Above them may be a title, or Excel's `sep=;`, which fill far fewer cells.
fn table_in(text: &str, separator: u8) -> Vec<StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    // Text in memory, in rows of any length, cannot fail to be read.
    let records: Vec<_> = reader
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .collect();

    let filled = |record: &StringRecord| record.iter().filter(|cell| is_filled(cell)).count();
    let most = records.iter().map(filled).max().unwrap_or(0);
    let table = records
        .into_iter()
        .skip_while(|record| 2 * filled(record) <= most);
    table.filter(|record| filled(record) > 0).collect()
}

/// The right separator gives many rows that are as wide as the headings.
fn regularity(table: &[StringRecord]) -> usize {
    let width = table.first().map_or(1, StringRecord::len);
    (width - 1) * table.iter().filter(|record| record.len() == width).count()
}

fn is_filled(cell: &str) -> bool {
    !cell.trim().is_empty()
}

/// In lower case, with ordinary spaces and brackets.
pub fn folded(cell: &str) -> String {
    cell.nfkc().collect::<String>().trim().to_lowercase()
}

/// A positive number, as some locale writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub has_decimal_comma: bool,
}

impl Number {
    /// Reads `20`, `20,00`, `1,000.00` and `1.000,00`, but not `1,000`, which is 1 or 1000.
    pub fn read(cell: &str) -> Option<Self> {
        let text: String = cell
            .chars()
            .filter(|c| !c.is_whitespace() && !"'’".contains(*c))
            .collect();
        let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
        let has_decimal_comma = text[whole.len()..].starts_with(',');
        let groups: Vec<_> = whole
            .split(if has_decimal_comma { '.' } else { ',' })
            .collect();

        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
        let is_ambiguous = fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0";
        if !is_grouped
            || is_ambiguous
            || !is_digits(fraction)
            || !groups.iter().all(|group| is_digits(group))
        {
            return None;
        }
        let value: f64 = format!("{}.{fraction}0", groups.concat()).parse().ok()?;
        (value > 0.0 && value.is_finite()).then_some(Self {
            value,
            has_decimal_comma,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn a_number_is_read_in_any_locale_or_not_at_all() {
        let read = |cell| Number::read(cell).map(|number| number.value);
        for thousand in [
            "1000",
            "1,000.00",
            "1.000,00",
            "1\u{202F}000,00",
            "1'000.00",
            " 1000.000 ",
        ] {
            assert_eq!(read(thousand), Some(1000.0), "{thousand}");
        }
        assert_eq!(["20,50", "20.5", "20.50000"].map(read), [Some(20.5); 3]);
        for unclear in [
            "1,000", "1.000", "n/a", "", "0", "-5", "1e3", "1,2,3", "10 %", "inf",
        ] {
            assert_eq!(read(unclear), None, "{unclear}");
        }
    }
}
