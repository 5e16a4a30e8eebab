//! Google's spelling of the filters, which the APIs that resell its results share.

use crate::request::{Ask, Operators};

/// Writes the site filters into the query, and returns the others by name.
pub fn filters(ask: &mut Ask<'_>) -> [(&'static str, Option<String>); 3] {
    ask.add_site_operators(Operators::Full);
    let language = ask.lang(|lang| match (lang.is_chinese(), lang.traditional_chinese) {
        (true, true) => Some("zh-tw".into()),
        (true, false) => Some("zh-cn".into()),
        (false, _) => Some(lang.code.clone()),
    });
    let period = ask.since().map(|since| format!("qdr:{}", since.pick(["d", "w", "m", "y"])));
    [("hl", language), ("gl", ask.region(|region| Some(region.lower()))), ("tbs", period)]
}
