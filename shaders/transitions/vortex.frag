#version 330 core
// The old picture winds into a whirlpool, and the new one unwinds from its arms.
#include "../lib/lookup.glsl"
#include "../lib/noise.glsl"
#include "../lib/transition.glsl"

const float ARMS = 3.0, SOFTNESS = 0.2, TWIST = 6.0;
const int TAPS = 6;

void main() {
    vec2 point = centred(resolution);
    float outward = min(length(point) / length(corner(resolution)), 1.0), pull = (1.0 - outward) * (1.0 - outward);
    float wound = progress * progress, left = (1.0 - progress) * (1.0 - progress);
    float arm = 0.5 + 0.5 * sin(ARMS * (bearing_of(point) + 6.0 * pull * progress + 2.0 * progress));
    float turn = 0.55 * outward + 0.45 * mix(0.5, arm, smoothstep(0.0, 0.15, outward));
    float share = smoothstep(turn, turn + SOFTNESS, progress * (1.0 + SOFTNESS));
    // What spins is smeared, which also keeps fine detail from flashing.
    float grain = hash(ivec2(gl_FragCoord.xy));
    colour = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = TWIST * pull * (1.0 - 0.3 * (float(tap) + grain) / float(TAPS));
        colour += mix(look_up(outgoing, rotation(angle * wound) * point, resolution),
                      look_up(incoming, rotation(-angle * left) * point, resolution), share);
    }
    colour /= float(TAPS);
}
