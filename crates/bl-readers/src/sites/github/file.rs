//! One file, from the raw host.

use bl_document::{Content, Draft, Piece};
use bl_types::Failure;
use url::Url;

use super::address::InRepository;
use crate::api;
use crate::ask;
use crate::reader::{Ask, Inquiry, Reader, ReaderStep, ReaderText};

pub struct GitHubFile;

impl Reader for GitHubFile {
    fn name(&self) -> &'static str {
        "github_file"
    }

    fn start(&self, address: &Url, _: Option<&str>) -> Option<Ask> {
        let place = InRepository::of(address)?;
        // A branch's name may hold slashes, so it is not told from the path.
        let ["blob", branch_and_path @ ..] = &place.rest[..] else { return None };
        ask::page(&format!("https://raw.githubusercontent.com/{}/{}", place.repository, branch_and_path.join("/")))
    }

    fn read(&self, inquiry: &Inquiry<'_>) -> Result<ReaderStep, Failure> {
        let reply = &inquiry.last().reply;
        api::check_status(reply, inquiry.now)?;
        let name = inquiry.address.path().rsplit('/').next().unwrap_or_default();
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
        let mut draft = Draft::default();
        draft.about.title = Some(name.to_owned());
        match (str::from_utf8(&reply.body), extension.as_deref()) {
            (Ok(text), _) if text.starts_with("version https://git-lfs") => {
                return Err(api::page_failure("the raw host has only a pointer to this large file"));
            }
            (Ok(text), Some("md" | "markdown")) => draft.pieces.push(Piece::Markdown(text.to_owned())),
            // Source that is HTML must stay source.
            (Ok(text), _) if !text.starts_with("%PDF") && !text.contains('\0') => {
                draft.push(Content::Code { language: extension, text: text.to_owned() });
            }
            _ => return Ok(ReaderStep::Done(ReaderText { draft, is_last_reply: true, ..ReaderText::default() })),
        }
        Ok(draft.into())
    }
}
