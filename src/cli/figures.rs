//! Numbers and names in a report.

use unicode_width::UnicodeWidthStr;

/// A share from 0 to 1. Only a certainty is shown as 0% or 100%.
pub(super) fn per_cent(share: f64) -> String {
    match 100.0 * share {
        _ if share <= 0.0 => "0%".into(),
        _ if share >= 1.0 => "100%".into(),
        ..0.1 => "<0.1%".into(),
        per_cent if per_cent > 99.9 => ">99.9%".into(),
        per_cent => format!("{per_cent:.1}%"),
    }
}

/// As in "1 reply" and "2 replies".
pub(super) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix("ly") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}lies"),
        None => format!("{count} {noun}s"),
    }
}

/// The text with spaces after it, up to `width` columns. One long name does not widen a whole table.
pub(super) fn padded(text: &str, width: usize) -> String {
    const WIDEST: usize = 40;
    text.to_owned() + &" ".repeat(width.min(WIDEST).saturating_sub(text.width()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_makes_no_certainty() {
        let shown = [0.0, 1e-9, 0.1234, 1.0_f64.next_down(), 1.0].map(per_cent);
        assert_eq!(shown, ["0%", "<0.1%", "12.3%", ">99.9%", "100%"]);
    }
}
