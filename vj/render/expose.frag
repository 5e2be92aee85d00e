#version 330 core
// The light of a square of sRGB pixels, to be added up. Alpha counts them.
uniform sampler2D source;
uniform int side;
out vec4 light;

vec3 decoded(vec3 colour) {
    return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * side;
    light = vec4(0.0);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            light += vec4(decoded(texelFetch(source, corner + ivec2(x, y), 0).rgb), 1.0);
}
