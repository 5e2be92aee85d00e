// For every dialect. A uniform is filled with the built-in whose name follows `vj_`.

uniform float vj_time;

uniform vec2 vj_resolution;

uniform vec2 vj_picture_size;

uniform vec2 vj_mouse;

uniform int vj_pass;

uniform int vj_tick;

uniform float vj_progress;

const float vj_delta = 1.0 / 60.0;

vec2 vj_uv() { return gl_FragCoord.xy / vj_resolution; }

// The picture depends on the position alone, so every track starts at the same hour.
vec4 vj_date(float month) {
    const float DAY = 86400.0, START = 36600.0;
    float seconds = START + vj_time;
    return vec4(2020.0, month, 1.0 + floor(seconds / DAY), mod(seconds, DAY));
}

// By the bits, because a driver may assume that there is no NaN and drop a call to isnan.
vec4 vj_finite(vec4 colour) {
    const uvec4 EXPONENT = uvec4(0x7f800000u);
    return mix(colour, vec4(0.0), equal(floatBitsToUint(colour) & EXPONENT, EXPONENT));
}
vec3 vj_finite(vec3 colour) { return vj_finite(vec4(colour, 1.0)).rgb; }

// Functions and not new spellings, since old shaders often call a sampler `texture`.
vec4 vj_texture2D(sampler2D image, vec2 uv) { return texture(image, uv); }
vec4 vj_texture2D(sampler2D image, vec2 uv, float bias) { return texture(image, uv); }

vec4 vj_texture2DRect(sampler2D image, vec2 pixel) {
    return texture(image, pixel / vec2(textureSize(image, 0)));
}

vec4 vj_gl_TexCoord[1] = vec4[1](vec4(vj_uv(), 0.0, 1.0));

const vec4 vj_gl_Color = vec4(1.0);

vec4 vj_gl_MultiTexCoord0 = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0.0, 1.0);

vec4 vj_gl_Vertex = vec4(vj_gl_MultiTexCoord0.xy * 2.0 - 1.0, 0.0, 1.0);

const mat4 vj_gl_ModelViewProjectionMatrix = mat4(1.0);

vec4 vj_ftransform() { return vj_gl_Vertex; }

uint vj_packSnorm2x16(vec2 pair) {
    uvec2 bits = uvec2(ivec2(round(clamp(pair, -1.0, 1.0) * 32767.0)) & 0xffff);
    return bits.x | bits.y << 16;
}

vec2 vj_unpackSnorm2x16(uint bits) {
    return max(vec2(ivec2(bits << 16, bits) >> 16) / 32767.0, -1.0);
}

// A half has 13 bits less of fraction than a float, and 112 less of exponent bias. Below 2^-14 it counts 2^-24s.
uint vj_to_half(float value) {
    float size = abs(value);
    uint bits = size < exp2(-14.0)
        ? uint(round(size * exp2(24.0)))
        : min((floatBitsToUint(size) + 0x1000u - (112u << 23)) >> 13, 0x7c00u);
    return bits | (floatBitsToUint(value) >> 16 & 0x8000u);
}

float vj_from_half(uint bits) {
    uint size = bits & 0x7fffu;
    float value = size < 0x400u ? float(size) * exp2(-24.0) : uintBitsToFloat((size << 13) + (112u << 23));
    return (bits & 0x8000u) == 0u ? value : -value;
}

uint vj_packHalf2x16(vec2 pair) { return vj_to_half(pair.x) | vj_to_half(pair.y) << 16; }

vec2 vj_unpackHalf2x16(uint bits) { return vec2(vj_from_half(bits), vj_from_half(bits >> 16)); }

// For a shader that writes to gl_FragCoord, as it could to Shadertoy's fragCoord.
vec4 vj_frag_coord = gl_FragCoord;
