//! The macro that turns the table into code.

/// Makes `Settings`, with a field for each entry; `OPTIONS`, the list of their specs; and a method on `Search`,
/// `Fetch` or both for each entry that names an argument's type.
macro_rules! options {
    (search { $($search:tt)* } fetch { $($fetch:tt)* } both { $($both:tt)* }) => {
        options!(@settings Search { $($search)* } Fetch { $($fetch)* } Both { $($both)* });
        options!(@methods Search { $($search)* $($both)* });
        options!(@methods Fetch { $($fetch)* $($both)* });
    };

    (@settings $($scope:ident {
        $(#[doc = $help:literal] $name:ident $(($argument:ty))?: $stored:ty = $spec:expr;)*
    })*) => {
        /// The value of every option. `Settings::new` has the table's defaults; `default` has only blanks.
        #[derive(Clone, Debug, Default)]
        pub struct Settings {
            $($(#[doc = $help] pub $name: $stored,)*)*
            /// The request itself gave `source_timeout`, which then beats a source's own `timeout` in the file.
            pub source_timeout_is_binding: bool,
        }

        pub static OPTIONS: &[Spec] = &[
            $($(Spec { name: stringify!($name), help: $help.trim_ascii(), scope: Scope::$scope, ..$spec },)*)*
        ];

        impl Settings {
            pub(super) fn field(&self, spec: &Spec) -> &dyn super::field::Field {
                match spec.name {
                    $($(stringify!($name) => &self.$name,)*)*
                    _ => unreachable!("every spec comes from the table"),
                }
            }

            pub(super) fn field_mut(&mut self, spec: &Spec) -> &mut dyn super::field::Field {
                match spec.name {
                    $($(stringify!($name) => &mut self.$name,)*)*
                    _ => unreachable!("every spec comes from the table"),
                }
            }
        }
    };

    (@methods $input:ident {
        $(#[doc = $help:literal] $name:ident $(($argument:ty))?: $stored:ty = $spec:expr;)*
    }) => {
        impl crate::input::$input {
            $(options!(@method $help $name $($argument)?);)*
        }
    };

    (@method $help:literal $name:ident) => {};

    (@method $help:literal $name:ident $argument:ty) => {
        #[doc = concat!($help, ".")]
        #[must_use]
        pub fn $name(self, value: $argument) -> Self {
            self.option(stringify!($name), super::field::ToText::to_text(&value))
        }
    };
}

pub(super) use options;
