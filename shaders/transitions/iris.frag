#version 330 core
// A circle opens from the centre, and its rim bends both pictures like a lens.
#include "../lib/lookup.glsl"
#include "../lib/transition.glsl"

const float RIM = 0.3, SOFTNESS = 0.02;

void main() {
    vec2 point = centred(resolution);
    float gap = length(point) - mix(-SOFTNESS, length(corner(resolution)) + SOFTNESS, progress);
    float near = max(1.0 - abs(gap) / RIM, 0.0), bend = near * near * 4.0 * progress * (1.0 - progress);
    vec4 inside = look_up(incoming, point * (1.0 + 0.25 * bend), resolution);
    vec4 outside = look_up(outgoing, point * (1.0 - 0.35 * bend), resolution);
    colour = mix(inside, outside, smoothstep(-SOFTNESS, SOFTNESS, gap));
}
