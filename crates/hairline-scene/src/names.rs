//! What the names and values in a file say, and what a mistyped one meant.

/// Whether two names are the same, letter case aside.
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    let a = a.chars().flat_map(char::to_lowercase);
    let b = b.chars().flat_map(char::to_lowercase);
    a.eq(b)
}

/// What a property's text says, whether its type is a bool, a number or text.
pub(crate) fn truth(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" | "1.0" => Some(true),
        "false" | "no" | "0" | "0.0" => Some(false),
        _ => None,
    }
}

/// The words of a name, in lower case and without a plural's "s". "TopWalls_2"
/// has "top" and "wall".
pub(crate) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut words = Vec::new();
        let mut word = String::new();
        let mut previous = ' ';
        for c in name.chars().chain([' ']) {
            let ends_word = !c.is_alphabetic() || (c.is_uppercase() && previous.is_lowercase());
            if ends_word && !word.is_empty() {
                words.push(word.strip_suffix('s').unwrap_or(&word).to_owned());
                word.clear();
            }
            if c.is_alphabetic() {
                word.extend(c.to_lowercase());
            }
            previous = c;
        }
        Self(words)
    }

    /// Whether any word is in a list.
    pub fn has(&self, list: &[&str]) -> bool {
        self.0.iter().any(|word| is_listed(word, list))
    }

    /// Whether every word is in one of the lists.
    pub fn has_only(&self, lists: &[&[&str]]) -> bool {
        let is_known = |word: &String| lists.iter().any(|list| is_listed(word, list));
        self.0.iter().all(is_known)
    }
}

/// An entry that ends in `*` stands for every word that starts so.
fn is_listed(word: &str, list: &[&str]) -> bool {
    list.iter().any(|entry| match entry.strip_suffix('*') {
        Some(start) => word.starts_with(start),
        None => word == entry.strip_suffix('s').unwrap_or(entry),
    })
}

/// The known word that is most like another, and how alike they are by Jaro and
/// Winkler.
fn nearest<'a>(word: &str, known: &'a [impl AsRef<str>]) -> Option<(&'a str, f64)> {
    const MAX_COMPARED: usize = 64;

    let word: String = word.to_lowercase().chars().take(MAX_COMPARED).collect();
    let likenesses = known.iter().map(|known| {
        let known = known.as_ref();
        (known, strsim::jaro_winkler(&word, &known.to_lowercase()))
    });
    likenesses.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The known word that another is likely a slip for.
pub(crate) fn mistyped<'a>(word: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    const ALIKE: f64 = 0.7;

    let (nearest, likeness) = nearest(word, known)?;
    (likeness > ALIKE).then_some(nearest)
}

/// "did you mean", or else the list of what is known.
pub(crate) fn suggestion(word: &str, known: &[impl AsRef<str>]) -> String {
    if let Some(meant) = mistyped(word, known) {
        return format!("did you mean {meant:?}?");
    }
    let all: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match nearest(word, known) {
        Some((nearest, _)) => format!("the nearest is {nearest:?}, out of {}", all.join(", ")),
        None => "there are none".to_owned(),
    }
}
