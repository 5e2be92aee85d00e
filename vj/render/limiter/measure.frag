#version 330 core
// The mean light of one small cell from each tile of the picture.
uniform sampler2D picture;
uniform vec2 tiles;
out vec4 light;

const int CELLS_HIGH = 90;
const int MOST_TAPS = 8;  // along each side of a cell

// Fits the sRGB curve within 0.001, at a fraction of the cost of pow.
vec3 linear(vec3 c) {
    vec3 curve = 0.00123 + c * (0.02501 + c * (0.57647 + c * (0.50081 - 0.10402 * c)));
    return mix(curve, c / 12.92, lessThan(c, vec3(0.04045)));
}

// Cells at even steps could all fall between the stripes of a pattern.
vec2 scatter(uvec2 tile) {
    uint bits = tile.x * 0x9E3779B1u + tile.y * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return (vec2(bits >> 24, (bits >> 16) & 255u) + 0.5) / 256.0;
}

void main() {
    ivec2 size = textureSize(picture, 0);
    int side = clamp(size.y / CELLS_HIGH, 1, size.x), taps = min(side, MOST_TAPS);
    float fold = floor(gl_FragCoord.x / tiles.x);  // Each row of the target holds four rows of tiles.
    vec2 tile = floor(gl_FragCoord.xy) * vec2(1.0, 4.0) + fold * vec2(-tiles.x, 1.0);
    vec2 place = (tile + scatter(uvec2(tile))) / tiles;
    ivec2 corner = min(ivec2(place * vec2(size)) / side * side, size - side);
    float pitch = float(side) / float(taps), slant = 1.0 / float(taps);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < taps; y++)
        for (int x = 0; x < taps; x++) {
            // The taps lie on a slant, so that each row and column of a large cell gets its share.
            vec2 tap = (vec2(x, y) + (vec2(y, x) + 0.5) * slant) * pitch;
            sum += linear(texelFetch(picture, corner + ivec2(tap), 0).rgb);
        }
    light = vec4(sum / float(taps * taps), 1.0);
}
