//! Pictures and the pages of a PDF as pixels, and pixels as a small file.

mod decode;
mod drawn;
mod encode;
mod pdf_page;
mod stand_in_fonts;

pub use self::decode::{decodable_format, decode, format_of};
pub use self::drawn::Drawn;
pub use self::encode::encode;
pub use self::pdf_page::{draw_page, open_pdf};
pub use self::stand_in_fonts::{FindFont, FontFile};
