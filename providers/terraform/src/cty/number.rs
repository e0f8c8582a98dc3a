//! Terraform's numbers, which have more digits than any machine type.

use std::cmp::Ordering;

/// An exponent past this is no real value, and would take that many zeros to write out.
const LARGEST_EXPONENT: u32 = 10_000;

/// Plain decimal text with no needless zero, so equal numbers have equal text; or an infinity.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Number(String);

impl Number {
    pub fn parse(text: &str) -> Option<Number> {
        let (sign, text) = match text.strip_prefix('-') {
            Some(rest) => ("-", rest),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        if text.eq_ignore_ascii_case("inf") {
            return Some(Number(format!("{sign}Inf")));
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i32 = exponent.parse().ok()?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{whole}{fraction}");
        let is_decimal = !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit());
        if !is_decimal || exponent.unsigned_abs() > LARGEST_EXPONENT {
            return None;
        }
        let zeros = "0".repeat(exponent.unsigned_abs() as usize);
        let padded = format!("{zeros}{digits}{zeros}");
        let point = (zeros.len() + whole.len()).checked_add_signed(exponent as isize)?;
        let (whole, fraction) = padded.split_at(point);
        let text = match (
            whole.trim_start_matches('0'),
            fraction.trim_end_matches('0'),
        ) {
            ("", "") => "0".to_owned(),
            (whole, "") => format!("{sign}{whole}"),
            (whole, fraction) => format!("{sign}{whole:0>1}.{fraction}"),
        };
        Some(Number(text))
    }

    /// The shortest decimal that stands for `float`, which is how Terraform compares them.
    /// `None` for NaN.
    pub fn from_float(float: f64) -> Option<Number> {
        Number::parse(&float.to_string())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn as_integer(&self) -> Option<i64> {
        self.0.parse().ok()
    }

    pub fn nearest_float(&self) -> f64 {
        self.0.parse().unwrap_or_default()
    }

    pub fn is_infinite(&self) -> bool {
        self.0.ends_with("Inf")
    }
}

impl From<i64> for Number {
    fn from(integer: i64) -> Number {
        Number(integer.to_string())
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        let roughly = self.nearest_float().total_cmp(&other.nearest_float());
        roughly.then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
