//! A release's notes and files.

use bl_document::{Block, Content, Inline, Marker, Piece, Style};
use bl_types::Failure;
use url::Url;

use super::address::InRepository;
use crate::api::{self, list, text};
use crate::posts;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep};

pub struct GitHubRelease;

impl Reader for GitHubRelease {
    fn name(&self) -> &'static str {
        "github_release"
    }

    fn service(&self) -> Option<&'static str> {
        Some("github")
    }

    fn start(&self, address: &Url, key: Option<&str>) -> Option<Ask> {
        let place = InRepository::of(address)?;
        match &place.rest[..] {
            ["releases", "latest"] => place.call("/releases/latest", key),
            ["releases", "tag", tag @ ..] => place.call(&format!("/releases/tags/{}", tag.join("/")), key),
            _ => None,
        }
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let release = inquiry.json(0)?;
        let tag = api::required(&release, "/tag_name")?;
        let name = release["name"].as_str().filter(|name| !name.is_empty()).unwrap_or(tag);
        let mut draft = posts::titled(name, posts::date(&release["published_at"], inquiry.now));
        posts::credit(&mut draft, text(&release["author"]["login"]));
        let kind = if release["prerelease"] == true { "Pre-release" } else { "Release" };
        posts::add_facts(&mut draft, &[&format!("{kind} {tag}"), &posts::day(&release["published_at"], inquiry.now)]);
        draft.pieces.push(Piece::Markdown(text(&release["body"]).to_owned()));
        let assets = list(&release["assets"]);
        if !assets.is_empty() {
            draft.push(Block::heading(2, "Assets"));
        }
        for asset in assets {
            let link = asset["browser_download_url"].as_str().filter(|link| link.starts_with("https://"));
            let mut name = Inline::default();
            name.push(text(&asset["name"]), &Style { link: link.map(str::to_owned), ..Style::PLAIN });
            draft.push(Content::Item { marker: Marker::Bullet, text: name });
        }
        Ok(draft.into())
    }
}
