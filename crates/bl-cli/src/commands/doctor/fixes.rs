//! What to do about one source's failure.

use bl_engine::Searched;
use bl_request::kind::Group;
use bl_request::source::Source;
use bl_types::{Cause, Outcome};

/// The query that each source is sent: one word that the web, documentation, code, news and shops all know, in
/// Chinese too.
pub const PROBE: &str = "android";

/// No connection was made, to the source or to a proxy.
pub fn is_out_of_reach(searched: &Searched) -> bool {
    let report = &searched.report;
    let was_reached =
        report.source_debug.iter().any(|row| row.http_status.is_some() || row.timings.connect_ms.is_some());
    let has_no_reply = matches!(report.outcome, Outcome::Network | Outcome::Timeout);
    has_no_reply && !was_reached && !searched.cause.is_some_and(Cause::is_about_a_certificate)
}

/// The one fix for all, when none of several sources can be reached.
pub fn when_offline(proxy: Option<&str>) -> String {
    match proxy {
        Some(proxy) => format!("No source can be reached. Check this machine's network, and that {proxy} is running."),
        None => "No source can be reached. Check this machine's network; if it needs a proxy, set HTTPS_PROXY.".into(),
    }
}

pub fn fix(source: &Source, searched: &Searched, proxy: Option<&str>) -> String {
    let report = &searched.report;
    let name = &source.name;
    let info = source.info();
    let row = report.source_debug.first();
    if let Some(hint) = row.and_then(|row| info.hint(row.http_status?)) {
        return format!("On the service's side, {hint}.");
    }
    let message = report.error.as_ref().map_or("", |error| &error.message);
    let key_place = &source.key_place;
    let takes_key = !source.key_variables.is_empty() || source.key.is_some();
    let turn_off = format!("set enabled = false under [source.{name}]");
    let look = format!("bl search web {PROBE} -s {name} --record replies");
    let is_own = info.group == Group::Own || source.base_url.is_some();
    match report.outcome {
        Outcome::Auth if !takes_key => "It wants a key: give it key or key_env, and {key} in a header.".into(),
        Outcome::Auth if source.key.is_none() => format!("Put its key in {key_place}."),
        Outcome::Auth => format!("Check that the key in {key_place} is whole, current and enabled for search."),
        Outcome::Quota => format!("Top up the account behind {key_place}, then run bl sources reset."),
        Outcome::RateLimited if source.key.is_none() && takes_key => {
            format!("The free tier is used up for now. Wait, or put a key in {key_place}.")
        }
        Outcome::RateLimited => format!("Wait, or set a lower rate under [source.{name}]."),
        Outcome::Blocked if source.key.is_none() && takes_key && !is_own => {
            format!("It refuses this network without a key. Put one in {key_place}, or {turn_off}.")
        }
        Outcome::Blocked => {
            format!("It refuses or challenges this network, and bl solves no challenge. Wait an hour, or {turn_off}.")
        }
        Outcome::Network if let Some(fix) = searched.cause.and_then(for_certificate) => fix.into(),
        Outcome::Timeout if !is_out_of_reach(searched) => {
            format!("It connects but is slow. Raise read_timeout, or {turn_off}.")
        }
        Outcome::Network | Outcome::Timeout => match proxy {
            Some(proxy) => format!("Check that {proxy} is running and may reach it, or list its host in NO_PROXY."),
            None if is_own => format!("Check that it is running at the address given for {name}."),
            None => format!(
                "This network cannot reach it, as is usual for some in mainland China. Set HTTPS_PROXY, or {turn_off}."
            ),
        },
        Outcome::Irrelevant | Outcome::NoResults if info.scraped && info.group != Group::Own => {
            format!("It serves decoys or empty pages to this network. Try later, or {turn_off}.")
        }
        Outcome::BadResponse | Outcome::Irrelevant if info.group == Group::Own => {
            format!("Compare the pointers or selectors under [source.{name}] with its reply: {look}")
        }
        Outcome::BadResponse => {
            format!("Its format may have changed, or a portal answered for it. See its reply: {look}")
        }
        Outcome::InvalidRequest => format!("Correct the configuration: {message}."),
        _ => format!("The fault is on its side. Try later, or see its reply: {look}"),
    }
}

fn for_certificate(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::CertificateIssuer => {
            "If it has a private CA, or your network inspects TLS, name that authority's PEM file in SSL_CERT_FILE."
        }
        Cause::CertificateExpired => {
            "Check this machine's clock. If that is right, its owner must renew the certificate."
        }
        Cause::CertificateNotYetValid => {
            "Check this machine's clock. If that is right, wait until the certificate is valid."
        }
        Cause::CertificateName => "Check the host in its address, and that no portal or filter answers in its place.",
        Cause::CertificateRevoked | Cause::Certificate => "Its owner must replace the certificate.",
        _ => return None,
    })
}
