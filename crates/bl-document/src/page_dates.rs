//! Holds `since` and `until` to the dates that the results' own pages declare.

use bl_request::search::SearchRequest;
use bl_text::dates::Published;
use bl_types::{Envelope, Outcome, Page, Report, WarningCode, advice, error_info, set_envelope, warning};
use jiff::Timestamp;

/// The dates that a page states.
pub struct PageDates {
    published: Option<Published>,
    modified: Option<Published>,
}

impl PageDates {
    pub fn of(page: &Page, now: Timestamp) -> Self {
        let read = |date: &Option<String>| Published::parse(date.as_ref()?, now);
        Self { published: read(&page.published_at), modified: read(&page.modified_at) }
    }

    /// The warning's code and the date that rules the page out, if one does.
    fn fault(&self, request: &SearchRequest, now: Timestamp) -> Option<(WarningCode, Published)> {
        let latest = self.published.into_iter().chain(self.modified).max_by_key(|date| date.date())?;
        if request.times.is_too_old(latest, now) {
            return Some((WarningCode::TooOld, latest));
        }
        // A page that was changed after `until` was still there before it.
        self.published.filter(|date| request.times.is_too_new(*date)).map(|date| (WarningCode::TooNew, date))
    }
}

/// `dates` are those of the first results' pages.
pub fn drop_out_of_time(request: &SearchRequest, report: &mut Report, dates: &[PageDates], now: Timestamp) {
    let mut dates = dates.iter();
    let mut dropped = Vec::new();
    report.results.retain(|result| {
        let Some((code, date)) = dates.next().and_then(|dates| dates.fault(request, now)) else { return true };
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
