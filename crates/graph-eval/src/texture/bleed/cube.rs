//! Which texels meet at the edges of a cube map's faces.

use crate::space::CubeFace;

/// The face, column and row of the texel that is at `place`, if that is one step past exactly one edge.
pub(super) fn across_edge(side: i32, face: u32, place: [i32; 2]) -> Option<(u32, [i32; 2])> {
    let is_inside = |index: i32| (0..side).contains(&index);
    if place.iter().any(|index| !(-1..=side).contains(index)) || is_inside(place[0]) == is_inside(place[1]) {
        return None;
    }
    // The texel's centre, folded over the edge, in half texels from the cube's own centre.
    let [u, v] = place.map(|index| (2 * index + 1 - side).clamp(-side, side));
    let CubeFace { right, down, middle } = CubeFace::ALL[face as usize];
    let center = [0, 1, 2].map(|axis| right[axis] * u + down[axis] * v + middle[axis] * (side - 1));

    let along = |direction: [i32; 3]| (0..3).map(|axis| center[axis] * direction[axis]).sum::<i32>();
    let (index, next) = (0..).zip(CubeFace::ALL).find(|(_, next)| along(next.middle) == side)?;
    Some((index, [next.right, next.down].map(|direction| (along(direction) + side - 1) / 2)))
}
