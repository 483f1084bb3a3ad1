//! Boilerplate that the families' rules share.

/// Gives each enum `ALL`, `name`, `Display` and `FromStr`, from one list of names.
macro_rules! named {
    ($($type:ident { $($variant:ident = $name:literal),* $(; $unlisted:ident = $other:literal)? })*) => {$(
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) const NAMES: &[&str] = &[$($name),*];

            /// The name used on the command line and in files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    $(Self::$unlisted => $other,)?
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                let found = Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name));
                found.ok_or_else(|| $crate::Error::setting(format!("`{name}` is not one of {}", Self::NAMES.join(", "))))
            }
        }
    )*};
}

/// A builder's methods, one for each optional field.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        pub fn $field(self, $field: impl Into<Option<$type>>) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}

pub(crate) use {named, setters};
