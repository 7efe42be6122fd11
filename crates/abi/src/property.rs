//! A property's attribute string, such as `T@"NSString",C,N,V_name`.
//!
//! Commas part the attributes. Each is a name and then a value; a name is one character, or is quoted.

/// The name and value of each attribute.
#[inline]
pub fn attributes(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    text.split(|&byte| byte == b',').filter_map(|attribute| match attribute {
        [] => None,
        [b'"', quoted @ ..] => {
            let end = quoted.iter().position(|&byte| byte == b'"')?;
            Some((&quoted[..end], &quoted[end + 1..]))
        }
        _ => Some(attribute.split_at(1)),
    })
}

pub fn join<'a>(attributes: impl IntoIterator<Item = (&'a [u8], &'a [u8])>) -> Vec<u8> {
    let parts = attributes.into_iter().map(|(name, value)| match name.len() {
        0 | 1 => [name, value].concat(),
        _ => [b"\"", name, b"\"", value].concat(),
    });
    parts.collect::<Vec<_>>().join(&b',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_and_joining_agree() {
        let text = br#"T@"NSString",C,"long"value"#;
        let expected: [(&[u8], &[u8]); 3] =
            [(b"T", br#"@"NSString""#), (b"C", b""), (b"long", b"value")];
        assert_eq!(attributes(text).collect::<Vec<_>>(), expected);
        assert_eq!(join(expected), text);
    }
}
