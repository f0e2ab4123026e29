//! Reads and writes a worksheet: a CSV file that Canvas or Moodle has exported, and that a teacher may
//! have saved again from a spreadsheet.

use csv::ReaderBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::text::{Region, decode};

pub struct Worksheet {
    /// The headings first. Every row is as long as that one.
    pub rows: Vec<Vec<String>>,
    pub has_bom: bool,
}

impl Worksheet {
    /// In any encoding, and with any of the usual separators.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = decode(bytes, Region::Unknown);
        let text = text.trim_start();
        // Excel's own way of naming the separator.
        let text = match text.split_once('\n') {
            Some((first, rest)) if first.starts_with("sep=") => rest,
            _ => text,
        };
        let headings = text.lines().next().unwrap_or_default();
        let separators = [b'|', b'\t', b';', b','].into_iter();
        let separator = separators.max_by_key(|&byte| headings.matches(char::from(byte)).count());

        let mut reader = ReaderBuilder::new();
        reader
            .delimiter(separator.unwrap_or(b','))
            .has_headers(false)
            .flexible(true);
        let mut rows: Vec<Vec<String>> = Vec::new();
        for record in reader.from_reader(text.as_bytes()).records() {
            let record = record.map_err(|error| error.to_string())?;
            let mut cells: Vec<_> = record.iter().map(str::to_owned).collect();
            if cells.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let width = rows.first().map_or(cells.len(), Vec::len);
            if cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
                let line = record.position().map_or(0, csv::Position::line);
                return Err(format!(
                    "line {line} has more cells than there are headings"
                ));
            }
            cells.resize(width, String::new());
            rows.push(cells);
        }
        if rows.is_empty() {
            return Err("it is empty".to_owned());
        }
        Ok(Self {
            rows,
            has_bom: bytes.starts_with("\u{FEFF}".as_bytes()),
        })
    }

    pub fn of_rows(rows: Vec<Vec<&str>>) -> Self {
        let owned = |row: Vec<&str>| row.into_iter().map(str::to_owned).collect();
        Self {
            rows: rows.into_iter().map(owned).collect(),
            has_bom: false,
        }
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
