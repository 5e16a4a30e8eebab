//! Google's spelling of the filters, which the APIs that resell its results share.

use bl_request::builder::{Operators, RequestBuilder};
use bl_request::filters::Day;

use crate::reply::reading::Reading;

/// Writes sites and dates into the query, and returns the others by name.
pub fn filters(builder: &mut RequestBuilder<'_>) -> [(&'static str, Option<String>); 3] {
    builder.add_site_operators(Operators::WithPaths);
    let language = builder.lang(|lang| match (lang.is_chinese(), lang.traditional_chinese) {
        (true, true) => Some("zh-tw".into()),
        (true, false) => Some("zh-cn".into()),
        (false, _) => Some(lang.code.clone()),
    });
    [("hl", language), ("gl", builder.region(|region| Some(region.lower()))), ("tbs", times(builder))]
}

/// Writes dates into the query, or returns a period as the value of `tbs`. Dates in `tbs` give false empty lists.
pub fn times(builder: &mut RequestBuilder<'_>) -> Option<String> {
    if builder.has_date() {
        builder.add_operators(dates);
        return None;
    }
    builder.period_of(["qdr:d", "qdr:w", "qdr:m", "qdr:y"]).map(str::to_owned)
}

pub fn dates(builder: &mut RequestBuilder<'_>) -> Option<String> {
    let mut operators = Vec::new();
    if let Some(since) = builder.since() {
        operators.push(format!("after:{}", Day::of(since).iso()));
    }
    if let Some(last) = builder.until() {
        // `before` leaves its own day out.
        operators.push(format!("before:{}", last.next().iso()));
    }
    if operators.is_empty() { None } else { Some(operators.join(" ")) }
}

/// Google's own redirect may come as a relative link.
pub fn with_whole_links(mut reading: Reading) -> Reading {
    if let Reading::Rows(listing) = &mut reading {
        for row in listing.rows.iter_mut().filter(|row| row.link.starts_with("/goto?") || row.link.starts_with("/url?"))
        {
            row.link.insert_str(0, "https://www.google.com");
        }
    }
    reading
}
