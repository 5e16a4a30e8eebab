//! Makes a page's part of the report from what its ways have found.

use bl_page::{ReadText, fill_page};
use bl_parser::conclude_fetch::mark_failed;
use bl_request::fetch::{DEFAULT_MAX_CHARS, FetchRequest, shown};
use bl_ways::REMOTE;
use bl_wire::{Failure, Page, Warning, WarningCode, blank_page, warning};

use super::ways::Tried;

type Remark = (WarningCode, String);

pub fn page(address: &str, tried: Tried, request: &FetchRequest) -> (Page, Vec<Warning>) {
    let mut page = blank_page(shown(address));
    page.final_url = tried.final_url.map(|url| shown(url.as_str()));
    page.ways = tried.ways;
    let mut remarks = match tried.text.and_then(|text| fill(&mut page, text, request)) {
        Ok(remarks) => remarks,
        Err(failure) => {
            mark_failed(&mut page, &failure, tried.http_status);
            Vec::new()
        }
    };
    if let Some(error) = tried.record_error {
        remarks.push((WarningCode::RecordFailed, format!("its replies were not saved: {error}")));
    }
    let warnings = remarks.into_iter().map(|(code, remark)| warning(code, None, format!("{}: {remark}", page.url)));
    let warnings = warnings.collect();
    (page, warnings)
}

fn fill(page: &mut Page, text: ReadText, request: &FetchRequest) -> Result<Vec<Remark>, Failure> {
    let budget = request.settings.max_chars.unwrap_or(DEFAULT_MAX_CHARS);
    fill_page(page, &text.markdown, request.settings.offset, budget, request.focus.as_ref())?;
    page.title = text.title;
    page.published_at = text.published_at;
    page.via = page.ways.last().map(|way| way.via.clone());

    let mut remarks = Vec::new();
    if let Some(reader) = REMOTE.iter().find(|reader| page.via.as_deref() == Some(reader.name())) {
        let date = text.copied_at.map_or("of unknown date".into(), |date| format!("from {date}"));
        remarks.push((WarningCode::SecondHand, format!("this is a copy {date}, by the reader {}", reader.name())));
    }
    for gap in text.gaps {
        remarks.push((WarningCode::SourceIncomplete, gap));
    }
    if text.undecodable > 0 {
        let lost = format!("{} of its characters were not valid in its encoding", text.undecodable);
        remarks.push((WarningCode::Undecodable, format!("{lost}, and stand as U+FFFD; --encoding can name another")));
    }
    if let Some(focus) = &request.focus
        && page.truncated
        && focus.all() != 0
        && focus.found_in(page.content.as_deref().unwrap_or_default()) == 0
    {
        remarks.push((WarningCode::WeakMatch, "nothing matches the focus, so this is its start".into()));
    }
    Ok(remarks)
}
