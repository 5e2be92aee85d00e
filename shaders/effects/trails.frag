#version 330 core
// Bright things leave trails, which fade as they drift outwards.
// memory = 4

uniform vec2 resolution;
uniform sampler2D source;
uniform sampler2D previous;

uniform float fade;   // = 1 [0.1, 4] log seconds until a trail is gone
uniform float drift;  // = 0.2 [-2, 2]

out vec4 colour;

const float TICK = 1.0 / 60.0;
const float GONE = 1.0 / 1024.0;

vec4 premultiplied(vec4 straight) {
    return vec4(straight.rgb, 1.0) * straight.a;
}

void main() {
    vec2 uv = gl_FragCoord.xy / resolution;
    vec4 trail = premultiplied(texture(previous, 0.5 + (uv - 0.5) * exp(-drift * TICK)));
    colour = max(premultiplied(texture(source, uv)), trail * pow(GONE, TICK / fade));
    colour.rgb /= max(colour.a, 1e-5);
}
