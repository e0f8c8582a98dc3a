//! Source text that finds its own line breaks: a group is on one line if that fits.

use std::rc::Rc;

/// Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Code {
    node: Option<Rc<Node>>,
    /// How wide it is on one line, unless it cannot be.
    width: Width,
}

#[derive(Clone, Copy, PartialEq)]
enum Width {
    Of(usize),
    Broken,
}

impl Default for Width {
    fn default() -> Width {
        Width::Of(0)
    }
}

enum Node {
    /// Lines after its first are not indented.
    Text(String),
    /// A line break, or this text in a group that is on one line.
    Break(&'static str),
    /// Only in a group that is not on one line.
    IfBroken(&'static str),
    Sequence(Vec<Code>),
    Indent(Code),
    Group(Code),
    Choice(Choice),
}

/// Two ways to lay out something that does not fit on one line.
pub(crate) struct Choice {
    /// Taken if its first line fits. It breaks only inside its last part.
    pub hugged: Code,
    pub spread: Code,
    /// Makes it take `spread` if this is a whole line there.
    pub unless_fits: Option<Code>,
}

/// A language's line width, and one level of its indentation.
#[derive(Clone, Copy)]
pub(crate) struct Page(pub usize, pub &'static str);

/// Joins anything that converts into [`Code`].
macro_rules! code {
    ($($part:expr),* $(,)?) => {
        <$crate::program::code::Code as FromIterator<_>>::from_iter([
            $($crate::program::code::Code::from($part)),*
        ])
    };
}
pub(crate) use code;

/// A call that breaks only inside its arguments.
pub fn call(callee: impl Into<Code>, arguments: Vec<Code>) -> Code {
    code![callee.into(), "(", Code::join(arguments, ", "), ")"]
}

impl From<String> for Code {
    fn from(text: String) -> Code {
        let width = match text.contains('\n') {
            true => Width::Broken,
            false => Width::Of(text.chars().count()),
        };
        Code::new(Node::Text(text), width)
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Code {
        text.to_owned().into()
    }
}

impl From<&String> for Code {
    fn from(text: &String) -> Code {
        text.clone().into()
    }
}

impl FromIterator<Code> for Code {
    fn from_iter<I: IntoIterator<Item = Code>>(parts: I) -> Code {
        let parts = Vec::from_iter(parts);
        let width: Option<usize> = parts.iter().map(Code::width).sum();
        Code::new(
            Node::Sequence(parts),
            width.map_or(Width::Broken, Width::Of),
        )
    }
}

impl Code {
    fn new(node: Node, width: Width) -> Code {
        let node = Some(Rc::new(node));
        Code { node, width }
    }

    /// A line break, or `otherwise` if its group fits on one line.
    pub fn line(otherwise: &'static str) -> Code {
        Code::new(Node::Break(otherwise), Width::Of(otherwise.len()))
    }

    pub fn newline() -> Code {
        Code::new(Node::Break(""), Width::Broken)
    }

    pub fn if_broken(text: &'static str) -> Code {
        Code::new(Node::IfBroken(text), Width::Of(0))
    }

    pub fn join(items: impl IntoIterator<Item = Code>, between: impl Into<Code>) -> Code {
        let between = between.into();
        let parts = items.into_iter().flat_map(|item| [between.clone(), item]);
        parts.skip(1).collect()
    }

    pub fn lines(items: impl IntoIterator<Item = Code>) -> Code {
        Code::join(items, Code::newline())
    }

    /// Items between brackets: on one line with `padding` inside, or one to a line with commas after.
    pub fn list(
        open: impl Into<Code>,
        items: Vec<Code>,
        close: &str,
        padding: &'static str,
    ) -> Code {
        if items.is_empty() {
            return code![open.into(), close];
        }
        let items = Code::join(items, code![",", Code::line(" ")]);
        let inside = code![Code::line(padding), items, Code::if_broken(",")];
        code![open.into(), inside.indent(), Code::line(padding), close].group()
    }

    /// `test ? then : otherwise`, with a line for each branch if its group breaks.
    pub fn ternary(test: &str, then: Code, otherwise: Code) -> Code {
        let branch = |sign: &str, value: Code| code![Code::line(" "), sign, value];
        code![
            test,
            code![branch("? ", then), branch(": ", otherwise)].indent()
        ]
    }

    /// `body` indented between two lines.
    pub fn block(open: impl Into<Code>, body: Code, close: &str) -> Code {
        let body = code![Code::newline(), body].indent();
        code![open.into(), body, Code::newline(), close]
    }

    pub fn indent(self) -> Code {
        let width = self.width;
        Code::new(Node::Indent(self), width)
    }

    pub fn group(self) -> Code {
        let width = self.width;
        Code::new(Node::Group(self), width)
    }

    /// Keeps a group, and all that hold it, from being on one line.
    pub fn broken_if(mut self, is_broken: bool) -> Code {
        if is_broken {
            self.width = Width::Broken;
        }
        self
    }

    pub fn width(&self) -> Option<usize> {
        match self.width {
            Width::Of(width) => Some(width),
            Width::Broken => None,
        }
    }

    pub fn is_within(&self, limit: usize) -> bool {
        self.width().is_some_and(|width| width <= limit)
    }

    /// How much comes before the first place where it may break.
    pub fn head(&self) -> usize {
        let mut width = 0;
        self.measure(&mut width);
        width
    }

    /// Whether it has a place to break.
    fn measure(&self, width: &mut usize) -> bool {
        match self.node.as_deref() {
            None => false,
            Some(Node::Text(text)) => {
                *width += text.chars().take_while(|&c| c != '\n').count();
                text.contains('\n')
            }
            Some(Node::Break(_)) => true,
            Some(Node::IfBroken(text)) => {
                *width += text.len();
                false
            }
            Some(Node::Sequence(parts)) => parts.iter().any(|part| part.measure(width)),
            Some(Node::Indent(inner) | Node::Group(inner)) => inner.measure(width),
            Some(Node::Choice(choice)) => choice.spread.measure(width),
        }
    }

    /// With no line break that it can do without.
    pub fn flat(&self) -> String {
        self.render(Page(usize::MAX, "    "))
    }

    pub fn render(&self, Page(columns, unit): Page) -> String {
        let (mut text, mut column) = (String::new(), 0);
        // Indentation waits for text, so that an empty line has none.
        let mut owed = 0;
        let mut pending = vec![(self, 0, self.width().is_some() && columns == usize::MAX)];
        while let Some((code, depth, is_flat)) = pending.pop() {
            let fits = |width: Option<usize>, column: usize| {
                let mut rest = 0;
                (pending.iter().rev()).any(|(it, ..): &(&Code, _, _)| it.measure(&mut rest));
                width.is_some_and(|width| column + width + rest <= columns)
            };
            let written = match code.node.as_deref() {
                Some(Node::Text(it)) => it.as_str(),
                Some(Node::Break(it)) if is_flat => it,
                Some(Node::IfBroken(it)) if !is_flat => it,
                None | Some(Node::IfBroken(_)) => "",
                Some(Node::Break(_)) => {
                    text.push('\n');
                    (owed, column) = (depth, depth * unit.len());
                    ""
                }
                Some(Node::Sequence(parts)) => {
                    pending.extend(parts.iter().rev().map(|it| (it, depth, is_flat)));
                    ""
                }
                Some(Node::Indent(inner)) => {
                    pending.push((inner, depth + 1, is_flat));
                    ""
                }
                Some(Node::Group(inner)) => {
                    let is_flat = is_flat || fits(code.width(), column);
                    pending.push((inner, depth, is_flat));
                    ""
                }
                Some(Node::Choice(choice)) => {
                    let is_flat = is_flat || fits(code.width(), column);
                    let alone = choice.unless_fits.as_ref().and_then(Code::width);
                    let hugs = column + choice.hugged.head() <= columns
                        && !fits(alone, (depth + 1) * unit.len());
                    let chosen = match hugs && !is_flat {
                        true => &choice.hugged,
                        false => &choice.spread,
                    };
                    pending.push((chosen, depth, is_flat));
                    ""
                }
            };
            if !written.is_empty() {
                text.push_str(&unit.repeat(std::mem::take(&mut owed)));
                text.push_str(written);
                column = match written.rsplit_once('\n') {
                    Some((_, last)) => last.chars().count(),
                    None => column + written.chars().count(),
                };
            }
        }
        text
    }
}

impl From<Choice> for Code {
    /// On one line it is `spread`.
    fn from(mut choice: Choice) -> Code {
        let width = choice.spread.width;
        // Once it is chosen, it has been found not to fit.
        if let Some(Node::Group(inner)) = choice.spread.node.as_deref() {
            choice.spread = inner.clone();
        }
        Code::new(Node::Choice(choice), width)
    }
}
