#version 330 core
// Bright things leave trails, which fade as they drift outwards.
// memory = 4
#include "../lib/effect.glsl"
#include "../lib/palette.glsl"

uniform sampler2D previous;

uniform float fade;   // = 1 [0.1, 4] log seconds until a trail is gone
uniform float drift;  // = 0.2 [-2, 2]
uniform float curl;   // = 0 [-2, 2] radians a second
uniform float hue;    // = 0 [-2, 2] turns of a trail's colour in a second
uniform float punch;  // = 0 [0, 1] the kick throws the trails outwards

const float TICK = 1.0 / 60.0;
const float GONE = 1.0 / 1024.0;

void main() {
    vec2 point = centred(resolution);
    vec2 before = rotation(-curl * TICK) * point * exp(-(drift + 3.0 * punch * kick()) * TICK);
    vec4 trail = premultiplied(texture(previous, 0.5 + 0.5 * before / corner(resolution)));
    trail.rgb = turn_hue(trail.rgb, hue * TICK);
    vec4 both = max(seen(point), trail * pow(GONE, TICK / fade));
    colour = shown(both.rgb, both.a);
}
