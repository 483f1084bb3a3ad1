//! JSON objects whose keys come in a fixed order.

/// Defines a struct of JSON keys. A field that is marked `?` is left out where it is `None`, and one that is
/// marked `..` gives its own keys.
macro_rules! keys {
    ($(#[$doc:meta])* $vis:vis struct $name:ident$(<$life:lifetime>)? { $($fields:tt)* }) => {
        $crate::model::keys!(@ [$(#[$doc])* #[derive(serde::Serialize)] #[allow(missing_docs, reason = "the manual describes the keys")] $vis struct $name$(<$life>)?] [] $($fields)*);
    };
    (@ [$($head:tt)*] [$($done:tt)*]) => {
        $($head)* { $($done)* }
    };
    (@ $head:tt [$($done:tt)*] ..$field:ident: $type:ty, $($rest:tt)*) => {
        $crate::model::keys!(@ $head [$($done)* #[serde(flatten)] pub $field: $type,] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] $field:ident?: $type:ty, $($rest:tt)*) => {
        $crate::model::keys!(@ $head [$($done)* #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$type>,] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] $field:ident: $type:ty, $($rest:tt)*) => {
        $crate::model::keys!(@ $head [$($done)* pub $field: $type,] $($rest)*);
    };
}
pub(crate) use keys;
