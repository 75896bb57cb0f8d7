// The colours that more than one part of the picture shares: a violet dusk, lit by embers.
#ifndef DEMO_PALETTE_H
#define DEMO_PALETTE_H

#define INK 0x17122eFFU
#define EARTH 0x1c1735FFU
#define SOIL 0x3a2c5eFFU
#define STONE 0x5a4c86FFU
#define MIST 0xb3a8d9FFU
#define CREAM 0xfff3dfFFU
#define WHITE 0xffffffFFU
#define GRASS 0x35ab8fFFU
#define MINT 0x8eeab5FFU
#define EMBER 0xffc857FFU
#define FLAME 0xff8a3dFFU
#define ROSE 0xff5d7aFFU
#define AZURE 0x6fd3f7FFU
#define WOOD 0xa8694eFFU
#define WOOD_LIGHT 0xdba06eFFU
#define WOOD_DARK 0x5e3a45FFU
#define PANEL 0x141029E6U

#endif
