//! Holds `since` to the dates that the results' own pages declare.

use bl_request::search::SearchRequest;
use bl_text::dates::Published;
use bl_wire::{Envelope, Outcome, Report, WarningCode, advice, error_info, set_envelope, warning};
use jiff::Timestamp;

/// `dates` are those of the first results' pages.
pub fn drop_too_old(request: &SearchRequest, report: &mut Report, dates: &[Option<String>], now: Timestamp) {
    let Some(period) = request.period() else { return };
    let mut dates = dates.iter();
    let mut dropped = Vec::new();
    report.results.retain(|result| {
        let date = dates.next().and_then(Option::as_ref);
        let is_too_old = date
            .and_then(|date| Published::parse(date, now))
            .is_some_and(|date| date.is_surely_before(period.start(now)));
        if is_too_old {
            dropped.push(format!(
                "{} was left out, as its page is from {}",
                result.url,
                date.map_or("", String::as_str)
            ));
        }
        !is_too_old
    });
    if report.results.is_empty() && !dropped.is_empty() {
        // The sources ignored the filter, which proves nothing about newer pages.
        let error = error_info("the page of every result is older than since allows".into(), false, None);
        let envelope = Envelope {
            advice: advice(Outcome::Irrelevant).map(str::to_owned),
            error: Some(error),
            warnings: std::mem::take(&mut report.warnings),
            ..Envelope::new(Outcome::Irrelevant, request.settings.exit_codes)
        };
        set_envelope(report, envelope);
    }
    report.warnings.extend(dropped.into_iter().map(|message| warning(WarningCode::TooOld, None, message)));
}
