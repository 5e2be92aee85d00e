#version 330 core
// Red and blue part from green, and fly apart on the kick.
#include "../lib/effect.glsl"
#include "../lib/motion.glsl"

uniform float build;

uniform float amount;  // = 0.035 [0, 0.2]
uniform float punch;   // = 0.4 [0, 1]
uniform float radial;  // = 0.35 [0, 1] from a slide to a lens's fringes
uniform float turns;   // integral of spin = 0.05 [-1, 1]

void main() {
    vec2 point = centred(resolution);
    vec2 way = mix(rotation(turned(turns))[0], point, radial);
    vec2 apart = way * (amount + punch * (0.12 * kick() + 0.06 * build * build));
    vec4 red = seen(point - apart), green = seen(point), blue = seen(point + apart);
    colour = shown(vec3(red.r, green.g, blue.b), (red.a + green.a + blue.a) / 3.0);
}
