import { followTheme } from "./app/theme.ts";
import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/containers.css";
import { messageOf } from "./ui/notices.ts";

const root = document.getElementById("app") ?? document.body;

followTheme();
// Importing the rest loads the engine, which may fail.
import("./app/start.tsx")
  .then(({ startPage }) => startPage(root))
  .catch((error: unknown) => {
    const message = document.createElement("p");
    message.className = "starting";
    message.role = "alert";
    message.textContent = `flipfive could not start: ${messageOf(error)}`;
    root.replaceChildren(message);
  });
