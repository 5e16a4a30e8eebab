//! Google's spelling of the filters, which the APIs that resell its results share.

use bl_request::builder::{Operators, RequestBuilder};

/// Writes the site filters into the query, and returns the others by name.
pub fn filters(builder: &mut RequestBuilder<'_>) -> [(&'static str, Option<String>); 3] {
    builder.add_site_operators(Operators::Full);
    let language = builder.lang(|lang| match (lang.is_chinese(), lang.traditional_chinese) {
        (true, true) => Some("zh-tw".into()),
        (true, false) => Some("zh-cn".into()),
        (false, _) => Some(lang.code.clone()),
    });
    let period = builder.since().map(|since| format!("qdr:{}", since.pick(["d", "w", "m", "y"])));
    [("hl", language), ("gl", builder.region(|region| Some(region.lower()))), ("tbs", period)]
}
