/** A phone that joins goes on to play, so both pages are one download: small pieces compress badly. */
export { Join } from "./Join";
export { Phone } from "./Phone";
