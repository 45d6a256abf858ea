// esbuild gathers every imported style sheet into the page's one.
declare module "*.css";
