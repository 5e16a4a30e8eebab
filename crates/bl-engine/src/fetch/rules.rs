//! What a call's options mean for the conversion of one page.

use std::time::Duration;

use bl_readers::{PictureRules, Rules};
use bl_request::filters::Lang;
use jiff::Timestamp;
use tokio::time::Instant;
use url::Url;

use crate::clock;
use crate::schedule::Job;

/// OCR stops this long before the deadline, so that the pages that it has read still come back.
const TIME_TO_ANSWER: Duration = Duration::from_millis(400);

/// `address` is the page that is wanted, and `deadline` that of its conversion.
pub fn rules(job: &Job, address: &Url, min_text: usize, now: Timestamp, deadline: Instant) -> Rules {
    let settings = &job.settings;
    let uses_ocr = job.resources.catalog.config.fetch.uses_ocr(settings);
    let time_for_ocr = deadline.saturating_duration_since(Instant::now()).saturating_sub(TIME_TO_ANSWER);
    let code_of = |lang: &Lang| match (lang.is_chinese(), lang.traditional_chinese) {
        (true, true) => "zh-TW".into(),
        (true, false) => "zh-CN".into(),
        (false, _) => lang.code.clone(),
    };
    let pictures = PictureRules {
        are_shown: settings.wants_image(),
        ocr_until: uses_ocr.then(|| clock::now() + time_for_ocr),
        ocr_language: settings.lang.as_ref().map(code_of),
        ..PictureRules::default()
    };
    Rules {
        address: address.clone(),
        min_text,
        wants_links: settings.wants_links(),
        encoding: settings.encoding.map(|name| name.0.to_owned()),
        pictures,
        now,
    }
}
