// Noise from integer hashing, which is the same on every GPU.

// From 0 to 1.
float hash(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x7F4A7C15u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return float(bits >> 8) / 16777216.0;
}

// Smooth, from 0 to 1, with features about 1 across.
float value_noise(vec2 point) {
    ivec2 cell = ivec2(floor(point));
    vec2 t = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), t.x),
               mix(hash(cell + ivec2(0, 1)), hash(cell + ivec2(1, 1)), t.x), t.y);
}

// Three unrelated numbers from 0 to 1, of eight bits each.
vec3 hash3(ivec2 cell) {
    return fract(hash(cell) * vec3(1.0, 256.0, 65536.0));
}

// The noises below repeat after this distance, so a clock can be wrapped before it moves them.
const int NOISE_PERIOD = 256;

// How far a clock has carried a noise. Wrapping it keeps the pixels apart all night.
float carried(float clock) {
    return mod(clock, float(NOISE_PERIOD));
}

// Smooth along a line, from 0 to 1. Each seed is another line.
float line_noise(float x, int seed) {
    ivec2 ends = (int(floor(x)) + ivec2(0, 1)) & (NOISE_PERIOD - 1);
    return mix(hash(ivec2(ends.x, seed)), hash(ivec2(ends.y, seed)), smoothstep(0.0, 1.0, fract(x)));
}

// As `value_noise`, and repeating.
float tiled_noise(vec2 point) {
    ivec2 rows = (int(floor(point.y)) + ivec2(0, 1)) & (NOISE_PERIOD - 1);
    return mix(line_noise(point.x, rows.x), line_noise(point.x, rows.y), smoothstep(0.0, 1.0, fract(point.y)));
}
