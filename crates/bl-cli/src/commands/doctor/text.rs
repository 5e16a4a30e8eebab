//! The doctor's findings for a person. Sources that fail alike, or need the same fix, share a row.

use bl_sources::report::causes::grouped;

use super::checks::Check;
use super::findings::Finding;
use crate::render;

pub fn as_text(checks: &[Check], findings: &[Finding], not_asked: &[&str]) -> String {
    let mut rows = Vec::new();
    let mut fixes = Vec::new();
    for check in checks {
        rows.push([check.name.into(), if check.ok { "ok" } else { "FAILED" }.into(), check.detail.clone()]);
        if let Some(fix) = check.fix {
            fixes.push([check.name.into(), fix.into()]);
        }
    }
    rows.extend(source_rows(findings));
    fixes.extend(source_fixes(findings));
    let mut text = render::table(["CHECK", "STATE", "DETAIL"], rows);
    if !fixes.is_empty() {
        text += &format!("\n{}", render::table(["TO FIX", ""], fixes));
    }
    if !not_asked.is_empty() {
        text += &format!("\n{}", render::sentence(&format!("Not asked (see bl sources): {}", not_asked.join(", "))));
    }
    text
}

fn source_rows(findings: &[Finding]) -> Vec<[String; 3]> {
    let mut rows = Vec::new();
    let mut outcomes = Vec::new();
    for finding in findings {
        if finding.works {
            rows.push([finding.name.clone(), "ok".into(), detail(finding)]);
        } else if !outcomes.contains(&finding.outcome) {
            outcomes.push(finding.outcome);
        }
    }
    for outcome in outcomes {
        let failed = || findings.iter().filter(|finding| !finding.works && finding.outcome == outcome);
        for cause in grouped(failed().map(|finding| (&*finding.name, finding.reason.as_deref().unwrap_or_default()))) {
            rows.push(match failed().find(|finding| cause.sources == [&finding.name]) {
                Some(only) => [only.name.clone(), "FAILED".into(), detail(only)],
                None => {
                    let detail = format!("{outcome}: {} ({})", cause.reason, cause.sources.join(", "));
                    [format!("{} sources", cause.sources.len()), "FAILED".into(), detail]
                }
            });
        }
    }
    rows
}

fn detail(finding: &Finding) -> String {
    let reason = finding.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    format!("{} in {} ms{reason}", finding.outcome, finding.elapsed_ms)
}

fn source_fixes(findings: &[Finding]) -> Vec<[String; 2]> {
    let mut general_fixes = Vec::new();
    for finding in findings {
        if let Some(fix) = &finding.fix {
            general_fixes.push((finding, fix.replace(&format!("[source.{}]", finding.name), "[source.NAME]")));
        }
    }
    let mut rows = Vec::new();
    for shared in grouped(general_fixes.iter().map(|(finding, fix)| (&*finding.name, &**fix))) {
        rows.push(match shared.sources[..] {
            [name] => [name.into(), shared.reason.replace("[source.NAME]", &format!("[source.{name}]"))],
            _ if shared.sources.len() == findings.len() => ["all".into(), shared.reason],
            _ => [shared.sources.join(", "), shared.reason],
        });
    }
    rows
}
