//! Holds `since` and `until` to the dates that the results' own pages declare.

use bl_request::search::SearchRequest;
use bl_text::dates::Published;
use bl_types::{Envelope, Outcome, Report, WarningCode, advice, error_info, set_envelope, warning};
use jiff::Timestamp;

/// `dates` are those of the first results' pages.
pub fn drop_out_of_time(request: &SearchRequest, report: &mut Report, dates: &[Option<String>], now: Timestamp) {
    let mut dates = dates.iter();
    let mut dropped = Vec::new();
    report.results.retain(|result| {
        let date = dates.next().and_then(|date| Published::parse(date.as_ref()?, now));
        let Some(date) = date.filter(|date| !request.times.allow(*date, now)) else { return true };
        let code = if request.times.is_too_old(date, now) { WarningCode::TooOld } else { WarningCode::TooNew };
        dropped.push(warning(code, None, format!("{} was left out, as its page is from {}", result.url, date.iso())));
        false
    });
    if report.results.is_empty() && !dropped.is_empty() {
        // The sources ignored the filter, which proves nothing about other pages.
        let error =
            error_info("the page of every result is from a time that since or until rules out".into(), false, None);
        let envelope = Envelope {
            advice: advice(Outcome::Irrelevant).map(str::to_owned),
            error: Some(error),
            warnings: std::mem::take(&mut report.warnings),
            ..Envelope::new(Outcome::Irrelevant, request.settings.exit_codes)
        };
        set_envelope(report, envelope);
    }
    report.warnings.extend(dropped);
}
