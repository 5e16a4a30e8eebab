//! RTF's tokens.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RtfToken<'a> {
    Open,
    Close,
    /// Such as `\fs24`.
    Word(&'a str, Option<i32>),
    /// Such as `\~`.
    Sign(u8),
    /// In the code page of the font.
    Bytes(&'a [u8]),
    /// The same, from an escape such as `\'e9`.
    Byte(u8),
}

/// It holds what is left.
#[derive(Clone)]
pub struct Lexer<'a>(pub &'a [u8]);

impl<'a> Iterator for Lexer<'a> {
    type Item = RtfToken<'a>;

    fn next(&mut self) -> Option<RtfToken<'a>> {
        self.take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let bytes = self.take_while(|byte| !matches!(byte, b'\\' | b'{' | b'}' | b'\r' | b'\n'));
        if !bytes.is_empty() {
            return Some(RtfToken::Bytes(bytes));
        }
        match self.0.split_off_first()? {
            b'{' => Some(RtfToken::Open),
            b'}' => Some(RtfToken::Close),
            _ => self.after_backslash(),
        }
    }
}

impl<'a> Lexer<'a> {
    /// Takes all up to the brace that closes the open group, and leaves that.
    pub fn rest_of_group(&mut self) -> &'a [u8] {
        let start = self.0;
        let mut depth = 0_usize;
        loop {
            let before = self.0;
            match self.next() {
                Some(RtfToken::Open) => depth += 1,
                Some(RtfToken::Close) if depth > 0 => depth -= 1,
                Some(RtfToken::Close) | None => {
                    self.0 = before;
                    return &start[..start.len() - before.len()];
                }
                _ => {}
            }
        }
    }

    /// What is in each of the outermost groups.
    pub fn groups(mut self) -> impl Iterator<Item = Lexer<'a>> {
        std::iter::from_fn(move || {
            self.find(|token| *token == RtfToken::Open)?;
            Some(Lexer(self.rest_of_group()))
        })
    }

    /// The outermost groups that begin with this word, from after it.
    pub fn groups_named(self, name: &'static str) -> impl Iterator<Item = Lexer<'a>> {
        self.groups().filter_map(move |mut group| {
            let first = group.find(|token| *token != RtfToken::Sign(b'*'));
            matches!(first, Some(RtfToken::Word(word, _)) if word == name).then_some(group)
        })
    }

    /// Passes over the group that comes next, if one does.
    pub fn pass_group(&mut self) {
        if self.clone().next() == Some(RtfToken::Open) {
            self.next();
            self.rest_of_group();
            self.next();
        }
    }

    /// Goes on from after the next such word, at any depth.
    pub fn pass_word(&mut self, wanted: &str) -> Option<()> {
        self.find(|token| matches!(token, RtfToken::Word(word, _) if *word == wanted)).map(drop)
    }

    /// The number after the first such word, at any depth. A word with no number gives 1.
    pub fn value_of(&self, wanted: &str) -> Option<i32> {
        self.clone().find_map(|token| match token {
            RtfToken::Word(word, number) if word == wanted => Some(number.unwrap_or(1)),
            _ => None,
        })
    }

    fn take_while(&mut self, wanted: fn(&u8) -> bool) -> &'a [u8] {
        let length = self.0.iter().position(|byte| !wanted(byte)).unwrap_or(self.0.len());
        self.0.split_off(..length).unwrap_or_default()
    }

    fn after_backslash(&mut self) -> Option<RtfToken<'a>> {
        let word = str::from_utf8(self.take_while(u8::is_ascii_alphabetic)).unwrap_or_default();
        if word.is_empty() {
            return Some(match *self.0.split_off_first()? {
                b'\'' => self.take_hex().map_or(RtfToken::Sign(b'\''), RtfToken::Byte),
                b'\r' | b'\n' => RtfToken::Word("par", None),
                byte @ (b'\\' | b'{' | b'}') => RtfToken::Byte(byte),
                sign => RtfToken::Sign(sign),
            });
        }
        let number = self.take_number();
        self.0 = self.0.strip_prefix(b" ").unwrap_or(self.0);
        // So many raw bytes follow, among which may be braces.
        if let ("bin", Some(length @ 0..)) = (word, number) {
            self.0 = self.0.get(length as usize..).unwrap_or_default();
        }
        Some(RtfToken::Word(word, number))
    }

    fn take_hex(&mut self) -> Option<u8> {
        let (digits, rest) = self.0.split_at_checked(2)?;
        let byte = u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        self.0 = rest;
        Some(byte)
    }

    fn take_number(&mut self) -> Option<i32> {
        let sign_length = usize::from(self.0.starts_with(b"-"));
        let digits = self.0[sign_length..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 {
            return None;
        }
        str::from_utf8(self.0.split_off(..sign_length + digits)?).ok()?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::RtfToken::*;
    use super::*;

    #[test]
    fn escapes_and_raw_bytes_are_no_braces() {
        let mut lexer = Lexer(b"\\li-20 a\\'e9\\}\r\n{\\bin2 }}\\~}}b");
        let inside = [Word("li", Some(-20)), Bytes(b"a"), Byte(0xe9), Byte(b'}'), Open, Word("bin", Some(2))];
        assert_eq!(Vec::from_iter(Lexer(lexer.rest_of_group())), [&inside[..], &[Sign(b'~'), Close]].concat());
        assert_eq!(Vec::from_iter(lexer), [Close, Bytes(b"b")]);
    }
}
