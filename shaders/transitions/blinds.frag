#version 330 core
// Slats turn over, from left to right.
#include "../lib/transition.glsl"

const float SLATS = 12.0, STAGGER = 0.8;

void main() {
    vec2 uv = gl_FragCoord.xy / resolution;
    float slat = floor(uv.x * SLATS), across = uv.x * SLATS - slat;
    float turned = smoothstep(0.0, 1.0, progress * (1.0 + STAGGER) - STAGGER * slat / (SLATS - 1.0));
    // Each slat shows two faces, squeezed to either side of its edge, and the narrower is in shade.
    vec4 front = texture(outgoing, vec2((slat + (across - turned) / max(1.0 - turned, 1e-3)) / SLATS, uv.y));
    vec4 back = texture(incoming, vec2((slat + across / max(turned, 1e-3)) / SLATS, uv.y));
    front.rgb *= 1.0 - 0.8 * turned * turned;
    back.rgb *= 1.0 - 0.8 * (1.0 - turned) * (1.0 - turned);
    float pixel = SLATS / resolution.x;
    colour = mix(front, back, clamp((turned * (1.0 + pixel) - across) / pixel, 0.0, 1.0));
}
