/// A graph that is built into the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Example {
    /// What [`Graph::example`](crate::Graph::example) and the command line call it.
    pub name: &'static str,
    /// The part of the gallery that it is in, such as `materials`.
    pub folder: &'static str,
    /// Its RON, which opens with a comment on what it teaches.
    pub text: &'static str,
}

/// What `noiseloom render` and the editor start with.
pub const DEFAULT_EXAMPLE: &str = "marble";

/// The built-in examples, in order of folder and name.
pub fn examples() -> impl Iterator<Item = Example> {
    include!(concat!(env!("OUT_DIR"), "/examples.rs")).into_iter().map(|(folder, name, text)| Example {
        name,
        folder,
        text,
    })
}

impl Example {
    /// The first line of its opening comment.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches('/').trim()
    }
}

/// Starts the path of an image that an example shows. Such a path holds wherever the graph is saved.
pub(crate) const BUILT_IN: &str = "noiseloom:";

/// The file of a built-in image.
pub(crate) fn built_in_image(name: &str) -> Option<&'static [u8]> {
    let images: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/images.rs"));
    images.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, bytes)| bytes)
}
