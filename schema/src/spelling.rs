//! What a name that is not known was probably meant to be.

/// What to do about an unknown `name`: "did you mean `x`?" if a candidate is close, or `otherwise`.
pub fn did_you_mean<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    nearest(name, candidates).map_or_else(|| otherwise.to_owned(), suggest)
}

/// The question itself, for a caller that knows what was meant.
pub fn suggest(meant: impl std::fmt::Display) -> String {
    format!("did you mean `{meant}`?")
}

/// The candidate that `name` is most likely a misspelling of, or else one that differs only in
/// what comes before its last dot, as `s3.Bucket` does from `Bucket`.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes quadratic time, and nobody types a longer name.
    const LONGEST: usize = 200;
    if name.len() > LONGEST {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = (name.len() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        let typos = (candidate.len().abs_diff(name.len()) <= allowed)
            .then(|| strsim::osa_distance(&name, &candidate.to_lowercase()));
        let is_elsewhere = || last_part(candidate).eq_ignore_ascii_case(last_part(&name));
        (typos.filter(|typos| *typos <= allowed)).or_else(|| is_elsewhere().then_some(allowed + 1))
    };
    let close = (candidates.into_iter()).filter_map(|it| Some((distance(it)?, it)));
    close.min().map(|(_, candidate)| candidate)
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}
