export interface PartScreen {
  /** A router pattern, with `:name` for a parameter. */
  path: string;
  title: string;
  /** Names the chunk and, in a remote, the exposed module. */
  module: string;
}

/** What the shell or a remote tells its build about itself. Its name is its folder's. */
export interface Part {
  folder: string;
  screens: PartScreen[];
  navigation?: { label: string; path: string; place: "header" | "footer" }[];
}

export interface BuildOptions {
  /** A build for the development server: hot reload, and no hashes. */
  development?: boolean;
}
