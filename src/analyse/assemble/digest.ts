export { digest } from "../../model/digest.ts";
