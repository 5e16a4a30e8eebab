//! What is done with a picture or a scanned page: it is refused, shown, or read by OCR.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bl_convert::{FindFont, Ocr, Recogniser};
use bl_text::links::page_in_fragment;
use bl_text::plain::excerpt;
use bl_types::{Failure, Image, Outcome, PageCause, image};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use url::Url;

/// By default pictures are refused.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PictureRules {
    /// The view `image`.
    pub are_shown: bool,
    /// If OCR is wanted, the time at which it must have ended.
    pub ocr_until: Option<Timestamp>,
    /// The code of the user's own language, as `de` or `zh-TW`.
    pub ocr_language: Option<String>,
    /// The process that converts makes it of those two.
    #[serde(skip)]
    pub recogniser: Option<Arc<dyn Recogniser>>,
    /// It sets this too.
    #[serde(skip)]
    pub find_font: Option<FindFont>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ShownPicture {
    pub image: Image,
    /// Stands for it in the page's `content`.
    pub mark: String,
    /// Says what it lacks.
    pub gap: Option<String>,
}

impl PictureRules {
    pub(crate) fn ocr(&self, address: &Url) -> Option<Ocr> {
        let first_page = page_in_fragment(address).and_then(|page| page.parse().ok()).unwrap_or(1);
        Some(Ocr { recogniser: self.recogniser.clone()?, first_page })
    }

    /// `kind` is the content type, and `address` what was asked for.
    pub(crate) fn show(&self, body: &[u8], kind: &str, address: &Url) -> Result<ShownPicture, Failure> {
        const SHOWN: &str = "the view image shows only a PDF, or a picture in PNG, JPEG, GIF, WebP or BMP";
        let Some(look) = bl_convert::look(body, page_in_fragment(address), self.find_font).transpose()? else {
            return Err(if kind.starts_with("image/") {
                Failure::of_page(PageCause::UnsupportedType, format!("{SHOWN}, and not {:?}", excerpt(kind, 60)))
            } else {
                Failure::new(Outcome::InvalidRequest, format!("{SHOWN}; read this without that view"))
            });
        };
        Ok(ShownPicture {
            image: image(look.mime.into(), STANDARD.encode(look.bytes)),
            mark: format!("[image: {}]", look.description),
            gap: look.gap.map(str::to_owned),
        })
    }
}
