#version 330 core
// Each beat sends a wave out from the centre, and the picture bends as if under water.
#include "../lib/effect.glsl"

uniform float depth;   // = 0.6 [0, 1]
uniform float rings;   // = 3 [1, 8] in each wave
uniform float beats;   // = 2 [1, 8] log that a wave takes to reach the corners
uniform float fringe;  // = 0.4 [0, 1]
uniform float punch;   // = 0.6 [0, 1] how much the depth follows the bass

void main() {
    vec2 point = centred(resolution);
    float radius = length(point), wavelength = length(corner(resolution)) / beats;
    float behind = fract(fract(beat) - radius / wavelength);
    float slope = sin(TAU * rings * behind) * smoothstep(0.0, 0.15, behind) * (1.0 - behind);
    slope *= depth * mix(1.0, 0.35 + bass, punch);
    vec2 bend = point / (radius + 0.25) * slope * 0.6 * wavelength / (rings + 1.0);
    vec4 red = seen(point + bend * (1.0 - 0.3 * fringe)), green = seen(point + bend);
    vec4 blue = seen(point + bend * (1.0 + 0.3 * fringe));
    vec3 rgb = vec3(red.r, green.g, blue.b) * (1.0 + 0.8 * slope * min(4.0 * radius, 1.0));
    colour = shown(rgb, (red.a + green.a + blue.a) / 3.0);
}
