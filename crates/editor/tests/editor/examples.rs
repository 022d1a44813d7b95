//! Every example opens readable.

use std::collections::HashSet;
use std::sync::Arc;

use editor::view::canvas::board::{Board, curve};
use editor::view::canvas::notes;
use graph_eval::authoring::Scope;
use graph_eval::{Graph, examples};

/// From this many nodes on, a graph has frames.
const LARGE: usize = 16;

#[test]
fn no_card_of_an_example_lies_on_another_or_on_a_wire_and_large_ones_have_frames() {
    for example in examples() {
        let scope = Scope::root(&Arc::new(Graph::example(example.name).unwrap()));
        let (contents, mut board) = (scope.contents(), Board::new(&scope, &HashSet::new()));
        for card in &mut board.cards {
            let place = contents.find(&card.name).unwrap().position();
            card.at =
                place.unwrap_or_else(|| panic!("{}: {:?} has no place", example.name, card.name)).into();
        }
        for (index, card) in board.cards.iter().enumerate() {
            let is_clear = board.cards[..index].iter().all(|other| !other.area().intersects(card.area()));
            assert!(is_clear, "{}: {:?} lies on another", example.name, card.name);
            for wire in board.wires.iter().filter(|wire| wire.from.card != index && wire.to.card != index) {
                let path = curve(board.position(wire.from), board.position(wire.to));
                let nearest = path.closest_point(4.0, card.area().center());
                assert!(
                    !card.area().contains(nearest),
                    "{}: a wire runs under {:?}",
                    example.name,
                    card.name
                );
            }
        }
        let is_frame =
            |note: &&_| board.cards.iter().any(|card| notes::area(note).contains_rect(card.area()));
        let frames = contents.notes().iter().filter(is_frame).count();
        assert!(board.cards.len() < LARGE || frames >= 2, "{}", example.name);
        assert!(contents.notes().iter().any(|note| !note.text.is_empty()), "{}", example.name);
    }
}
