//! Finds the references in a text.

/// A stretch of text that may hold `${...}`.
pub enum Piece<'d> {
    Text(&'d str),
    Reference(&'d str),
}

/// Splits text at its references. `escape` stands for a plain `${`. `None` if one is not closed.
pub fn pieces<'d>(mut text: &'d str, escape: &str) -> Option<Vec<Piece<'d>>> {
    let mut pieces = Vec::new();
    while let Some(dollar) = text.find('$') {
        pieces.push(Piece::Text(&text[..dollar]));
        let rest = &text[dollar..];
        let (piece, after) = match (rest.strip_prefix(escape), rest.strip_prefix("${")) {
            (Some(after), _) => (Piece::Text("${"), after),
            (_, Some(inside)) => {
                let (name, after) = inside.split_once('}')?;
                (Piece::Reference(name.trim()), after)
            }
            _ => (Piece::Text("$"), &rest[1..]),
        };
        pieces.push(piece);
        text = after;
    }
    pieces.push(Piece::Text(text));
    pieces.retain(|piece| !matches!(piece, Piece::Text("")));
    Some(pieces)
}
