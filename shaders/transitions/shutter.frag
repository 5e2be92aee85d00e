#version 330 core
// The old picture breaks into six blades, which slide open like a camera's aperture.
#include "../lib/lookup.glsl"
#include "../lib/transition.glsl"

const float BLADES = 6.0;
// The picture goes less far than its blade does. Fine detail that moves fast would flash.
const float TRAVEL = 0.3;

void main() {
    vec2 point = centred(resolution);
    float pixel = pixel_width(resolution), moved = progress * mix(progress, 1.0, 0.35);
    float opening = (length(corner(resolution)) + 2.0 * pixel) * moved, begun = smoothstep(0.0, 0.15, progress);
    // A blade lies beyond its own side of the opening, and short of the next side.
    vec4 blades = vec4(0.0);
    float covered = 0.0;
    for (float blade = 0.0; blade < BLADES; blade++) {
        vec2 side = rotation(TAU * blade / BLADES + moved)[0], next = rotation(TAU / BLADES) * side;
        float beyond = dot(point, side) - opening, under = opening - dot(point, next);
        float cover = smoothstep(-pixel, pixel, beyond) * smoothstep(-pixel, pixel, under);
        vec4 face = look_up(outgoing, point - TRAVEL * moved * (side + next), resolution);
        face.rgb *= 1.0 - 0.8 * begun * exp(-7.0 * max(under, 0.0));
        blades += face * cover;
        covered += cover;
    }
    float open = max(1.0 - covered, 0.0) * begun;
    vec4 behind = look_up(incoming, point * (1.0 + 0.15 * (1.0 - progress) * (1.0 - progress)), resolution);
    colour = mix(blades / max(covered, 1e-4), behind, open);
}
