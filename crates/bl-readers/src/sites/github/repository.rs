//! A repository's facts and README, or one folder's files and README.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bl_document::{Content, Draft, Marker, Piece};
use bl_types::Failure;
use serde_json::Value;
use url::Url;

use super::address::InRepository;
use crate::api::{self, list, text};
use crate::posts;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep, ReaderText};

/// The API lists no more of a folder.
const MAX_FILES: usize = 1000;

pub struct GitHubRepository;

impl Reader for GitHubRepository {
    fn name(&self) -> &'static str {
        "github_repository"
    }

    fn service(&self) -> Option<&'static str> {
        Some("github")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let place = InRepository::of(address)?;
        match &place.rest[..] {
            [] => place.call("", key),
            ["tree", branch, path @ ..] => place.call(&format!("/contents/{}?ref={branch}", path.join("/")), key),
            _ => None,
        }
    }

    /// If a repository's README cannot be had, the page is read instead, which shows it.
    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let place = InRepository::of(inquiry.address).ok_or_else(|| Failure::bad_response("it is no repository"))?;
        let found = inquiry.json(0)?;
        let lists_readme = list(&found).iter().any(is_readme);
        let mut draft = match found.as_array() {
            Some(files) => folder(files, inquiry.address),
            None => facts(&found, inquiry)?,
        };
        let path = match &place.rest[..] {
            // The top folder's may lie in `.github` or `docs`.
            ["tree", branch] => format!("/readme?ref={branch}"),
            ["tree", branch, path @ ..] if lists_readme => format!("/readme/{}?ref={branch}", path.join("/")),
            ["tree", ..] => return Ok(draft.into()),
            _ => "/readme".to_owned(),
        };
        let Some(readme) = inquiry.replies.get(1) else {
            return ReaderStep::ask(place.call(&path, inquiry.key));
        };
        if readme.reply.status == 404 && !lists_readme {
            return Ok(draft.into());
        }
        let readme = inquiry.json(1)?;
        draft.pieces.push(readme_text(&readme)?);
        Ok(ReaderStep::Done(ReaderText {
            draft,
            link_base: text(&readme["html_url"]).parse().ok(),
            ..ReaderText::default()
        }))
    }

    fn read_part(&self, inquiry: &Inquiry<'_>, failure: &Failure) -> Option<Draft> {
        let mut draft = folder(inquiry.json(0).ok()?.as_array()?, inquiry.address);
        draft.gaps.push(format!("its README is missing: {}", failure.reason));
        Some(draft)
    }
}

fn is_readme(file: &Value) -> bool {
    let stem = text(&file["name"]).split('.').next().unwrap_or_default();
    stem.eq_ignore_ascii_case("readme") && file["type"] != "dir"
}

fn facts(repository: &Value, inquiry: &Inquiry<'_>) -> Result<Draft, Failure> {
    let mut draft = posts::titled(api::required(repository, "/full_name")?, None);
    posts::add_facts(&mut draft, &[text(&repository["description"])]);
    let stars = repository["stargazers_count"].as_u64().map(|count| format!("{count} stars")).unwrap_or_default();
    let pushed = posts::day(&repository["pushed_at"], inquiry.now);
    let pushed = if pushed.is_empty() { pushed } else { format!("last push {pushed}") };
    let archived = if repository["archived"] == true { "archived" } else { "" };
    posts::add_facts(
        &mut draft,
        &[text(&repository["language"]), text(&repository["license"]["name"]), &stars, &pushed, archived],
    );
    Ok(draft)
}

fn readme_text(readme: &Value) -> Result<Piece, Failure> {
    let bytes = BASE64_STANDARD.decode(api::required(readme, "/content")?.replace('\n', "")).ok();
    let content = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).filter(|content| !content.is_empty());
    let content = content.ok_or_else(|| api::page_failure("the API gave no README in UTF-8"))?;
    let is_markdown = readme["name"].as_str().is_none_or(|name| name.to_ascii_lowercase().ends_with(".md"));
    Ok(if is_markdown { Piece::Markdown(content) } else { Piece::Block(Content::Verbatim(content).into()) })
}

fn folder(files: &[Value], address: &Url) -> Draft {
    let mut draft = posts::titled(address.path().trim_matches('/'), None);
    for file in files {
        let name = format!("{}{}", text(&file["name"]), if file["type"] == "dir" { "/" } else { "" });
        draft.push(Content::Item { marker: Marker::Bullet, text: name.as_str().into() });
    }
    if files.len() >= MAX_FILES {
        draft.gaps.push(format!("the API lists only the first {MAX_FILES} files of a folder"));
    }
    draft
}
