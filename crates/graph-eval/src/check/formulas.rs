//! Reports the faults of formulas. That comes last, since they depend on the types that subgraphs and spaces settle.

use std::collections::HashSet;

use super::Checked;
use crate::Problem;
use crate::format::{Document, span_in_quotes};

impl Checked {
    pub(super) fn report_formulas(&mut self, document: &Document) {
        let results = self.written().flat_map(|node| &node.results).map(|result| result.node);
        let (is_used, mut reported) = (self.upstream(results), HashSet::new());
        for node in self.nodes.iter().flatten() {
            let Some(Err(fault)) = node.formula_width() else { continue };
            let owner = node.owner.unwrap_or(node.index);
            let written = &document.nodes()[owner];
            let problem = match written.field("text") {
                Some(field) if self.nodes[owner].iter().any(|owner| owner.formula().is_some()) => {
                    Problem::new(
                        span_in_quotes(document.text(), &field.value_span, fault.span),
                        fault.message,
                    )
                }
                _ if is_used[node.index] => {
                    Problem::new(written.kind_span.clone(), format!("in {:?}: {}", node.name, fault.message))
                }
                _ => continue,
            };
            self.problems.extend(reported.insert(owner).then(|| problem.in_node(&written.name)));
        }
    }
}
