//! Puts steps after those that they use, and otherwise in the file's order.

use pentaform_schema::document::Document;

use super::draft::{Action, Draft, Kind, Term};

/// Positions in the draft's steps, or `None` after reporting a cycle. `lines` has each step's.
pub fn steps(document: &Document, draft: &Draft, lines: &[usize]) -> Option<Vec<usize>> {
    // The graph's nodes are the steps, and after them the variables.
    let count = draft.steps.len();
    let mut uses = uses(draft);
    let line = |node: &usize| lines.get(*node).copied();
    uses.iter_mut().for_each(|used| used.sort_by_key(line));
    let mut starts = Vec::from_iter(0..uses.len());
    starts[..count].sort_by_key(line);

    let (mut is_open, mut is_done) = (vec![false; uses.len()], vec![false; uses.len()]);
    let mut order = Vec::new();
    for start in starts {
        // A chain may be thousands long, so the path is not the call stack.
        let mut path = vec![(start, uses[start].iter())];
        while let Some((node, rest)) = path.last_mut().filter(|_| !is_done[start]) {
            let node = *node;
            is_open[node] = true;
            match rest.find(|used| !is_done[**used]) {
                Some(&used) if is_open[used] => {
                    let members = path.iter().map(|(node, _)| *node);
                    let members = Vec::from_iter(members.skip_while(|node| *node != used));
                    report_cycle(document, draft, &members);
                    return None;
                }
                Some(&used) => path.push((used, uses[used].iter())),
                None => {
                    is_done[node] = true;
                    order.extend((node < count).then_some(node));
                    path.pop();
                }
            }
        }
    }
    Some(order)
}

fn uses(draft: &Draft) -> Vec<Vec<usize>> {
    let in_term = |term: &Term| {
        let mut used = Vec::new();
        term.walk(&mut |term| match term.kind {
            Kind::Step(step) | Kind::Id(step) => used.push(step),
            Kind::Variable(variable) => used.push(draft.steps.len() + variable),
            _ => {}
        });
        used
    };
    let of_steps = draft.steps.iter().map(|step| {
        let mut used = in_term(&step.inputs);
        if let Action::Find(_, id) = &step.action {
            used.extend(in_term(id));
        }
        let options = &step.options;
        let named = options.owners().chain(options.depends_on.iter().copied());
        used.extend(named.map(|step| step.0));
        used
    });
    let of_variables = draft.variables.iter().map(|(_, term)| in_term(term));
    of_steps.chain(of_variables).collect()
}

fn report_cycle(document: &Document, draft: &Draft, members: &[usize]) {
    let described = |node: usize| match draft.steps.get(node) {
        Some(step) => (step.name.as_str(), step.at),
        None => {
            let (name, term) = &draft.variables[node - draft.steps.len()];
            (*name, term.at)
        }
    };
    let circle = members.iter().chain(&members[..1]);
    let names = Vec::from_iter(circle.map(|node| format!("`{}`", described(*node).0)));
    let message = format!("these need each other in a circle: {}", names.join(" -> "));
    let hint = "remove one of the references";
    document.error(described(members[0]).1, message, hint);
}
