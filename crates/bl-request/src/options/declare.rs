//! The macro that turns the table into code.

/// Makes `Settings`, with a field for each entry; a constant such as `Spec::max_results` for each; `OPTIONS`, the list
/// of those; and the macro `option_method!`, which writes an entry's method for the input of a verb that takes it.
macro_rules! options {
    ($(#[doc = $help:literal] $name:ident $(($argument:ty))?: $stored:ty = $spec:expr;)*) => {
        /// The value of every option. `Settings::new` has the table's defaults; `default` has only blanks.
        #[derive(Clone, Debug, Default)]
        pub struct Settings {
            $(#[doc = $help] pub $name: $stored,)*
            /// The request itself gave `source_timeout`, which then beats a source's own `timeout` in the file.
            pub source_timeout_is_binding: bool,
            pub shape: ReplyShape,
        }

        #[allow(non_upper_case_globals, reason = "each has its option's name")]
        impl Spec {
            $(pub const $name: Self = Self { name: stringify!($name), help: $help.trim_ascii(), ..$spec };)*
        }

        pub static OPTIONS: &[Spec] = &[$(Spec::$name),*];

        impl Settings {
            pub(super) fn field(&self, spec: &Spec) -> &dyn Field {
                match spec.name {
                    $(stringify!($name) => &self.$name,)*
                    _ => unreachable!("every spec comes from the table"),
                }
            }

            pub(super) fn field_mut(&mut self, spec: &Spec) -> &mut dyn Field {
                match spec.name {
                    $(stringify!($name) => &mut self.$name,)*
                    _ => unreachable!("every spec comes from the table"),
                }
            }

            /// Takes one option's value from `other`.
            pub(super) fn copy(&mut self, spec: &Spec, other: &Self) {
                match spec.name {
                    $(stringify!($name) => self.$name.clone_from(&other.$name),)*
                    _ => unreachable!("every spec comes from the table"),
                }
            }
        }

        macro_rules! option_method {
            $(($name) => {$(
                #[doc = concat!($help, ".")]
                #[must_use]
                pub fn $name(self, value: $argument) -> Self {
                    self.option(stringify!($name), ToText::to_text(&value))
                }
            )?};)*
        }

        pub(crate) use option_method;
    };
}

pub(super) use options;
