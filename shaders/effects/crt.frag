#version 330 core
// A picture tube: curved glass, scan lines, phosphor stripes and a hum bar. The kick shakes its hold.
#include "../lib/effect.glsl"
#include "../lib/motion.glsl"
#include "../lib/shapes.glsl"

uniform float lines;     // = 90 [30, 270] log along the shorter side
uniform float scan;      // = 0.75 [0, 1] how dark it is between them
uniform float phosphor;  // = 0.25 [0, 1]
uniform float curve;     // = 0.5 [0, 1]
uniform float bleed;     // = 0.4 [0, 1]
uniform float hum;       // = 0.3 [0, 1] a bar that rolls by every two bars
uniform float punch;     // = 0.4 [0, 1]

void main() {
    vec2 edge = corner(resolution), point = centred(resolution), share = point / edge;
    point *= 1.0 + curve * (0.16 * share.yx * share.yx + 0.04 * share * share - 0.02);
    float pixel = pixel_width(resolution), bend = 0.25 * curve;
    float glass = fill(box(point, edge + pixel - bend) - bend, pixel);

    // The beam draws each line in one colour from top to bottom, and wider where it is bright.
    float line = 0.5 * lines * point.y, sharp = 1.0 - smoothstep(0.3, 0.5, 0.5 * lines * pixel);
    vec2 place = vec2(point.x, 2.0 * mix(line, floor(line) + 0.5, 0.7 * sharp) / lines);
    place.x += 0.05 * punch * kick() * sin(9.0 * place.y + turned(beat)) * sin(23.0 * place.y);
    vec2 apart = vec2(0.02 * bleed, 0.0);
    vec4 left = seen(place - apart), here = seen(place), right = seen(place + apart);
    vec3 rgb = left.rgb * vec3(0.65, 0.15, 0.0) + here.rgb * vec3(0.35, 0.7, 0.35) + right.rgb * vec3(0.0, 0.15, 0.65);
    rgb *= 1.0 - scan * (0.5 - 0.2 * rgb) * (1.0 + sharp * cos(TAU * line));

    float stripe = 0.5 * lines * point.x;
    rgb *= 1.0 + 0.7 * phosphor * sharp * cos(TAU * (stripe - vec3(0.0, 1.0, 2.0) / 3.0));
    rgb *= 1.0 + 0.5 * hum * sin(2.5 * share.y + turned(beat / 8.0));
    rgb *= (1.0 + 0.5 * scan) * (1.0 - 0.25 * curve * dot(share, share));
    colour = shown(rgb * glass, (left.a + here.a + right.a) / 3.0);
}
