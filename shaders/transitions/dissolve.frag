#version 330 core
// The new picture soaks through in clouds, and both curl like ink where they meet.
#include "../lib/lookup.glsl"
#include "../lib/noise.glsl"
#include "../lib/transition.glsl"

const float SOFTNESS = 0.3;

void main() {
    vec2 point = centred(resolution);
    vec2 curl = vec2(value_noise(3.0 * point + 17.0), value_noise(3.0 * point + 41.0)) - 0.5;
    float cloud = 0.7 * value_noise(2.0 * point + curl) + 0.3 * value_noise(6.0 * point + 3.0 * curl);
    float turn = smoothstep(0.0, 1.0, cloud), share = smoothstep(turn, turn + SOFTNESS, progress * (1.0 + SOFTNESS));
    colour = mix(look_up(outgoing, point + 0.3 * curl * share, resolution),
                 look_up(incoming, point - 0.3 * curl * (1.0 - share), resolution), smoothstep(0.2, 0.8, share));
}
