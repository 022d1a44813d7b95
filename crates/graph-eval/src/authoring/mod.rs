//! What an editor needs to show, change and draw a graph. It is not part of the stable API.
//!
//! | To | Start at |
//! |---|---|
//! | Look at nodes, their fields and their outputs | [`Contents`] |
//! | Go inside a subgraph | [`Scope`] |
//! | Change a graph | [`edit`] |
//! | Read and write what fields hold | [`values`] |
//! | List the kinds of node | [`kinds`] |
//! | Draw any output of any node | [`draw`] |
//! | Show what a kind or an example looks like | [`showcase`] |
//! | Find a material's maps | [`material`] |
//! | Colour, complete and check a formula | [`formula`] |
//! | Open, save and watch files | [`files`] |
//! | Have the seams measured elsewhere | [`problems`] |
//!
//! A *view* borrows the graph and answers questions. Its `id()` is a *handle*, which borrows nothing, and so can be
//! kept across an edit. An output of a node is called a *port*, since Output is a kind of node.
//!
//! ```
//! use std::sync::Arc;
//!
//! use graph_eval::Graph;
//! use graph_eval::authoring::values::Value;
//! use graph_eval::authoring::{Contents, Scope, edit};
//!
//! let mut graph = Graph::parse(r#"(nodes: {"noise": Perlin(), "height": Output(value: Link("noise"))})"#)?;
//!
//! // Follow the Output's wire.
//! let output = Contents::of(&graph).find("height").unwrap();
//! let source = output.field("value").and_then(|field| field.source()).unwrap();
//! assert_eq!((source.node().kind(), source.name()), ("Perlin", "value"));
//!
//! // Change the node at its other end.
//! let port = source.id();
//! edit::change(&mut graph, |draft| draft.set_field(port.node(), "frequency", &Value::number(8.0)))?;
//! assert!(graph.text().contains("Perlin(frequency: 8)"));
//!
//! // Draw that node, with the detail that 64 pixels can show.
//! let program = Scope::root(&Arc::new(graph)).subject(port).compile(64)?;
//! assert!((0.0..=1.0).contains(&program.sample([0.3, 0.6, 0.0], 0.0)[0]));
//! # Ok::<(), graph_eval::Error>(())
//! ```

mod blockers;
mod contents;
pub mod draw;
pub mod edit;
#[cfg(feature = "files")]
pub mod export;
mod field;
pub mod files;
pub mod formula;
mod handles;
pub mod kinds;
pub mod material;
mod node;
mod port;
pub mod problems;
mod scope;
pub mod showcase;
mod subject;
mod terminal;
pub mod values;

pub use self::contents::Contents;
pub use self::field::FieldView;
pub use self::handles::{FieldId, NodeId, PortId};
pub use self::node::NodeView;
pub use self::port::{PortView, Signal};
pub use self::scope::Scope;
pub use self::terminal::Terminal;
